import { z } from 'zod';
import type { Call } from './call.ts';
import type { CommandName } from './commands.ts';
import type { Caller, EventName, EventPayload } from './contract.ts';

export const systemCalls = {
  /** Versions, hardware and the end of the log, as text to paste into a bug report. */
  'system:diagnostics': { input: z.object({}), output: z.string() },
} satisfies Record<string, Call>;

export const systemEvents = {};

export const filePickSchema = z.object({
  title: z.string(),
  /** Without the dot. Left out, any file can be chosen. */
  extensions: z.array(z.string()).optional(),
  multiple: z.boolean().optional(),
});
export type FilePick = z.infer<typeof filePickSchema>;

/** The page's only way out, the same in the desktop window and in a browser under `serve`. */
export interface Bridge {
  /** False under `serve`, where a chosen file arrives as an uploaded copy. */
  desktop: boolean;
  /** Rejects with a `ShoptalkError` that has the handler's code. */
  call: Caller;
  /** Events and replies arrive in the order in which they were sent. */
  subscribe<Name extends EventName>(name: Name, listener: (payload: EventPayload<Name>) => void): () => void;
  /** A command was chosen from a menu or by its shortcut. */
  onCommand(listener: (command: CommandName) => void): () => void;
  /** The system asked the app to open files. Those that came before the first listener are kept for it. */
  onOpenFiles(listener: (paths: string[]) => void): () => void;
  /** Paths that calls can read; none when the user cancels. */
  pickFiles(pick: FilePick): Promise<string[]>;
  /** The same for dropped files. */
  pathsOf(files: File[]): Promise<string[]>;
  /** Asks where to save, lets `write` fill that path through a call, and delivers the file. False when cancelled. */
  saveFile(name: string, write: (path: string) => Promise<unknown>): Promise<boolean>;
  /** Saves the page, as its print styles lay it out. A browser shows its print dialog. */
  savePdf(name: string): Promise<void>;
}
