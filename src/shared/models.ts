import type { Call } from './call.ts';

export const modelCalls = {} satisfies Record<string, Call>;

export const modelEvents = {};
