import type { Call } from './call.ts';

export const fileCalls = {} satisfies Record<string, Call>;

export const fileEvents = {};
