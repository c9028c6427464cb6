import type { ChatRequest, Reply } from './model.ts';
import { modelHung } from './providers/failure.ts';
import type { Piece } from './providers/provider.ts';
import { readReply } from './read-reply.ts';

const SILENCE_SECONDS = 120;
/** A slow laptop reads about ten tokens a second, and says nothing meanwhile. */
const READING_MS_PER_CHARACTER = 30;
/** A prompt that is nearly read is worth waiting for, since cutting it off costs the cached prefix. */
const STOP_GRACE_MS = 1000;

interface Exchange {
  request: ChatRequest;
  stream(signal: AbortSignal): AsyncIterable<Piece>;
  signal: AbortSignal;
  /** Replaces both limits on how long the model may stay silent. */
  timeoutSeconds?: number;
  onWriting(): void;
  /** Ends a model that hanging up does not stop: one that is stuck, or still reading. */
  interrupt?(): Promise<unknown>;
}

/** One request and its reply, after which the model is no longer working, whatever happened. */
export async function exchange({
  request,
  stream,
  signal,
  timeoutSeconds,
  onWriting,
  interrupt,
}: Exchange): Promise<Reply> {
  const connection = new AbortController();
  const silenceMs = (timeoutSeconds ?? SILENCE_SECONDS) * 1000;
  const characters = request.messages.reduce((sum, { content }) => sum + content.length, 0);
  let timer: NodeJS.Timeout | undefined;
  let writing = false;

  function hangUpIn(ms: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => connection.abort(), ms);
  }
  function onPiece(): void {
    if (!writing) onWriting();
    writing = true;
    signal.throwIfAborted();
    hangUpIn(silenceMs);
  }
  const onStop = () => hangUpIn(interrupt && !writing ? STOP_GRACE_MS : 0);

  signal.throwIfAborted();
  signal.addEventListener('abort', onStop);
  hangUpIn(silenceMs + (timeoutSeconds ? 0 : characters * READING_MS_PER_CHARACTER));
  try {
    return await readReply(stream(connection.signal), request, onPiece);
  } catch (error) {
    if (!connection.signal.aborted) throw error;
    if (!(signal.aborted && writing)) await interrupt?.();
    throw modelHung();
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', onStop);
    connection.abort();
  }
}
