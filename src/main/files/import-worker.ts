import type { CallContext } from '../sources/rpc/messages.ts';
import { serveCalls } from '../sources/rpc/serve-calls.ts';
import { ImportSession, type ImportProgress, type PreviewRequest } from './import-session.ts';

let session: ImportSession | undefined;

const calls = {
  preview({ folder, ...request }: PreviewRequest & { folder: string }, { progress }: CallContext<ImportProgress>) {
    session ??= new ImportSession(folder);
    return session.preview(request, progress);
  },
};

export type ImportCalls = typeof calls;

serveCalls(calls);
