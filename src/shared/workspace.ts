import type { Call } from './call.ts';

export const workspaceCalls = {} satisfies Record<string, Call>;

export const workspaceEvents = {};
