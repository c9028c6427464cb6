import type { Note } from '../../../shared/answer.ts';
import type { Message } from '../../models/model.ts';
import { withoutThinking } from '../../sql/extract.ts';
import type { Context } from '../context.ts';
import { NUMBER_WORDS } from '../ground/dates.ts';
import { GENERAL } from '../prompt/protocol.ts';
import { keyOf } from '../recall/words.ts';
import { cachedPrefix, goOnFrom } from './cached-prefix.ts';

/** "One" is left out: it is more often a pronoun than a figure. */
const SPELLED = [
  ...NUMBER_WORDS.filter((word) => word !== 'one'),
  String.raw`(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty`,
  'dozens?|hundreds?|thousands?|[mb]illions?|half|halved|twice|doubled?|tripled?|thirds?',
];
const FIGURE = new RegExp(
  String.raw`(?:(?<![\p{L}\p{N}])[-−]\p{Sc}?)?\d+(?:,\d{3})*(?:\.\d+)?(?:(?:k|m|bn)\b)?|\b(?:${SPELLED.join('|')})\b`,
  'giu',
);

function figuresIn(text: string): string[] {
  return (text.match(FIGURE) ?? []).map((figure) => {
    const plain = figure
      .toLowerCase()
      .replace('−', '-')
      .replace(/[,\p{Sc}]/gu, '');
    if (NUMBER_WORDS.includes(plain)) return String(NUMBER_WORDS.indexOf(plain));
    return plain
      .replace(/(\.\d*?)0+$/, '$1')
      .replace(/\.$/, '')
      .replace(/^0+(?=\d)/, '');
  });
}

const SENTENCE_END = /(?<=[.!?]["”]?)(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|St|No)\.)\s+(?=[^\p{Ll}])|\n+/u;

const CLAUSE_END = /[,;]\s(?=and|but|with|while|whereas)|;\s/;

/**
 * The sentences whose every figure and quotation is in the facts, and a note if any was left out. The figures of one
 * clause must come from one fact, or a change since last month could be told as one since last year.
 */
export function checkProse(prose: string, facts: string[]): { text: string; notes: Note[] } {
  const known = facts.map((fact) => new Set(figuresIn(fact)));
  const isSupported = (clause: string) => known.some((all) => figuresIn(clause).every((figure) => all.has(figure)));
  const evidenceKey = keyOf(facts.join(' '));
  const sentences = prose
    .replace(/^\s*\d+\.\s+/gm, '')
    .split(SENTENCE_END)
    .map((one) => one.trim())
    .filter(Boolean);
  const kept = sentences.filter(
    (sentence) =>
      sentence.split(CLAUSE_END).every(isSupported) &&
      (sentence.match(/["“][^"“”]+["”]/g) ?? []).every((quoted) => evidenceKey.includes(keyOf(quoted))),
  );
  const message =
    'Part of the model’s wording was left out: it gave a figure or a quotation that is not in the results.';
  return {
    text: kept.join(' '),
    notes: kept.length < sentences.length ? [{ code: 'unsupported-prose', message, level: 'info' }] : [],
  };
}

/** Has the model word some facts. It is not streamed, because nothing may be shown before it is checked. */
export async function writeProse(
  instruction: string,
  facts: string,
  question: string,
  context: Context,
): Promise<string> {
  const turns: Message[] = [
    { role: 'user', content: `${facts}\n\n${question}` },
    { role: 'assistant', content: GENERAL },
  ];
  const reply = await context.trace.chat(await context.model(), {
    messages: goOnFrom(await cachedPrefix(context), `${instruction} Start with "${GENERAL}".`, turns),
    maxTokens: context.keepItShort ? 100 : 250,
    signal: context.signal,
  });
  // A server that cannot continue a prefill starts over, and may write a query as the prefix asks.
  const text = /^\s*(?:```|SELECT\s)/.test(reply.text) ? '' : withoutThinking(reply.text).replace(GENERAL, '').trim();
  // A reply that ran out of room may end in half a number.
  return reply.finish === 'length' ? text.split(SENTENCE_END).slice(0, -1).join(' ') : text;
}
