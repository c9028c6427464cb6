import type { Note } from '../../../shared/answer.ts';
import type { Context } from '../context.ts';
import { NUMBER_WORDS } from '../ground/dates.ts';
import { keyOf } from '../recall/words.ts';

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

/** The sentences whose every figure and quotation is in the evidence, and a note if any was left out. */
export function checkProse(prose: string, evidence: string): { text: string; notes: Note[] } {
  const known = new Set(figuresIn(evidence));
  const evidenceKey = keyOf(evidence);
  const sentences = prose
    .replace(/^\s*\d+\.\s+/gm, '')
    .split(SENTENCE_END)
    .map((one) => one.trim())
    .filter(Boolean);
  const kept = sentences.filter(
    (sentence) =>
      figuresIn(sentence).every((figure) => known.has(figure)) &&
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
  const { text, finish } = await context.trace.chat(await context.model(), {
    messages: [
      { role: 'system', content: instruction },
      { role: 'user', content: `${facts}\n\n${question}` },
    ],
    maxTokens: context.keepItShort ? 100 : 250,
    signal: context.signal,
  });
  // A reply that ran out of room may end in half a number.
  return finish === 'length' ? text.split(SENTENCE_END).slice(0, -1).join(' ') : text;
}
