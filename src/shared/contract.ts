import type { z } from 'zod';
import { answerCalls, answerEvents } from './answer.ts';
import { fileCalls, fileEvents } from './files.ts';
import { knowledgeCalls } from './knowledge.ts';
import { modelCalls, modelEvents } from './models.ts';
import { sourceCalls, sourceEvents } from './sources.ts';
import { systemCalls, systemEvents } from './system.ts';
import { toolCalls, toolEvents } from './tools.ts';
import { workspaceCalls, workspaceEvents } from './workspace.ts';

export const calls = {
  ...answerCalls,
  ...fileCalls,
  ...knowledgeCalls,
  ...modelCalls,
  ...sourceCalls,
  ...systemCalls,
  ...toolCalls,
  ...workspaceCalls,
};

export const events = {
  ...answerEvents,
  ...fileEvents,
  ...modelEvents,
  ...sourceEvents,
  ...systemEvents,
  ...toolEvents,
  ...workspaceEvents,
};

export type CallName = keyof typeof calls;
export type CallInput<Name extends CallName> = z.input<(typeof calls)[Name]['input']>;
export type CallOutput<Name extends CallName> = z.output<(typeof calls)[Name]['output']>;
export type Caller = <Name extends CallName>(name: Name, input: CallInput<Name>) => Promise<CallOutput<Name>>;

export type EventName = keyof typeof events;
export type EventPayload<Name extends EventName> = z.output<(typeof events)[Name]>;
export type AppEvent = { [Name in EventName]: { name: Name; payload: EventPayload<Name> } }[EventName];
export type Emit = <Name extends EventName>(name: Name, payload: EventPayload<Name>) => void;
