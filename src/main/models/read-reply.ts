import { ShoptalkError } from '../../shared/errors.ts';
import type { ChatRequest, Reply } from './model.ts';
import { cutShort, promptTooLong } from './providers/failure.ts';
import type { Piece } from './providers/provider.ts';

const LOOP = { longestUnit: 200, repeats: 6, shortestRun: 240 };

/** Gathers a streamed reply, and refuses one that is unfinished or goes round in circles. */
export async function readReply(
  pieces: AsyncIterable<Piece>,
  request: ChatRequest,
  onPiece: () => void,
): Promise<Reply> {
  const reply: Reply = { text: '', toolCalls: [], tokens: [], finish: 'stop', tokensRead: 0, tokensWritten: 0 };
  for await (const piece of pieces) {
    onPiece();
    reply.text += piece.text;
    reply.tokens.push(...piece.tokens);
    reply.toolCalls.push(...piece.toolCalls);
    reply.tokensWritten += piece.tokens.length || 1;
    const enough = piece.text !== '' && request.onText?.(piece.text, reply.tokens) === 'enough';
    if (enough) return { ...reply, ...piece.end, finish: 'stop' };
    if (piece.end) {
      const { finish, tokensWritten } = piece.end;
      // The context ran out before the reply's own limit did.
      if (finish === 'length' && tokensWritten > 0 && tokensWritten < request.maxTokens - 1) throw promptTooLong();
      return { ...reply, ...piece.end };
    }
    if (endsInLoop(reply.text)) {
      throw new ShoptalkError(
        'model-repeats',
        'The model kept repeating itself. Reword the question, or choose a larger model.',
      );
    }
  }
  throw cutShort();
}

function endsInLoop(text: string): boolean {
  for (let unit = 1; unit <= LOOP.longestUnit; unit++) {
    const run = Math.max(LOOP.shortestRun, unit * LOOP.repeats);
    if (run > text.length) return false;
    if (text.endsWith(text.slice(-run, -unit))) return true;
  }
  return false;
}
