import { z } from 'zod';
import type { CommandName } from './commands.ts';
import type { AppEvent } from './contract.ts';
import type { ErrorInfo } from './errors.ts';

export const requestSchema = z.object({ id: z.number(), name: z.string(), input: z.unknown().optional() });
export type Request = z.infer<typeof requestSchema>;

export type Reply = { kind: 'reply'; id: number; output: unknown } | { kind: 'failure'; id: number; error: ErrorInfo };

/** Everything sent to the page travels down one channel, so that it stays in order. */
export type PageMessage =
  | Reply
  | { kind: 'event'; event: AppEvent }
  | { kind: 'command'; command: CommandName }
  | { kind: 'open-files'; paths: string[] };

/** A type, because importing a value from here would put zod into the preload script. */
export type IpcChannel = 'shoptalk';

/** What the preload script puts at `window.shoptalk`. */
export interface Preload {
  send(request: Request): void;
  listen(listener: (message: PageMessage) => void): void;
  pathOf(file: File): string;
}
