import { ShoptalkError } from '../../../shared/errors.ts';

const CONNECTION_LOST = new Set(['ECONNRESET', 'EPIPE', 'ECONNABORTED']);
const UNREACHABLE = new Set([
  'ECONNREFUSED',
  'ENOTFOUND',
  'EAI_AGAIN',
  'EHOSTUNREACH',
  'ENETUNREACH',
  'ETIMEDOUT',
  'ABORT_ERR',
]);

export function promptTooLong(): ShoptalkError {
  return new ShoptalkError(
    'prompt-too-long',
    'The question and the description of your data are more than the model can read at once. Hide tables that you do not need, start a new conversation, or raise the context size on the Models page.',
  );
}

export function modelMissing(name: string): ShoptalkError {
  return new ShoptalkError(
    'model-missing',
    `The model ${name} is not installed. Download it on the Models page, or run: shoptalk models pull ${name}`,
  );
}

export function timedOut(error: unknown): boolean {
  return ((error as Error).cause as Error | undefined)?.name === 'TimeoutError';
}

/** Servers report failures only as prose, so the cause is read from that. `server` names it for the user. */
export function explainFailure(error: unknown, server: string, model = ''): unknown {
  if (error instanceof ShoptalkError || ((error as Error).name === 'AbortError' && !timedOut(error))) return error;
  const { message, code = '', status } = error as Error & { code?: string; status?: number };
  const failure = (kind: string, text: string) => new ShoptalkError(kind, text, { cause: error });

  if (UNREACHABLE.has(code)) {
    return failure(
      'model-unreachable',
      `Nothing answers at ${server}. Start it, or choose another server on the Models page.`,
    );
  }
  if (/exceeds? .*context|context (length|size|window)|longer than the context/i.test(message)) return promptTooLong();
  if (status === 401 || status === 403) {
    return failure(
      'model-key',
      `The key was refused by ${server}. Enter the right one on the Models page, or set LLM_API_KEY.`,
    );
  }
  if (/no space left|not enough space/i.test(message))
    return failure('disk-full', 'The disk is full. Free some space and try again.');
  if (status === 404 && model) return modelMissing(model);
  if (/more (system )?memory|out of memory|unable to allocate/i.test(message)) {
    return failure(
      'model-memory',
      'There is not enough free memory for this model. Close other programs, or choose a smaller model on the Models page.',
    );
  }
  if (/did not receive done/i.test(message)) return cutShort();
  if (
    CONNECTION_LOST.has(code) ||
    /unexpectedly stopped|runner.*(terminated|no longer running)|\bEOF\b|connection (refused|reset)/i.test(message)
  ) {
    return failure(
      'model-crashed',
      'The model stopped in the middle of the answer. Ask again: it starts by itself. If this keeps happening, choose a smaller model.',
    );
  }
  return failure(
    'model-failed',
    `The model failed: ${message}. Ask again, or choose another model on the Models page.`,
  );
}

export function modelHung(): ShoptalkError {
  return new ShoptalkError(
    'model-hung',
    'The model stopped responding. Ask again. If this keeps happening, close other programs or choose a smaller model.',
  );
}

export function cutShort(): ShoptalkError {
  return new ShoptalkError(
    'model-cut-short',
    'The model broke off its reply, as it does when it gets stuck on one word. Reword the question, or choose a larger model.',
  );
}
