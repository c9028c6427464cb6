import type { Call } from './call.ts';

export const toolCalls = {} satisfies Record<string, Call>;

export const toolEvents = {};
