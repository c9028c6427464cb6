import type { Call } from './call.ts';

export const systemCalls = {} satisfies Record<string, Call>;

export const systemEvents = {};
