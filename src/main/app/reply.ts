import { errorInfo } from '../../shared/errors.ts';
import { requestSchema, type Reply } from '../../shared/transport.ts';
import type { App } from './app.ts';
import { logFailure } from './log.ts';

/** Serves one request from the page. Something that is not a request has no id to reply to, and is dropped. */
export async function replyTo(
  message: unknown,
  home: string,
  dispatch: App['dispatch'],
  send: (reply: Reply) => void,
): Promise<void> {
  const request = requestSchema.safeParse(message);
  if (!request.success) return;
  const { id, name, input } = request.data;
  try {
    send({ kind: 'reply', id, output: await dispatch(name, input) });
  } catch (error) {
    logFailure(home, name, error);
    send({ kind: 'failure', id, error: errorInfo(error) });
  }
}
