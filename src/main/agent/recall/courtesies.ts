// Whole phrases, never loose words: "do we have" and "do we need" are made of polite words and differ in meaning.
const GREETING = [
  '(?:hi|hiya|hello|hey|dear|(?:good )?(?:morning|afternoon|evening)(?= (?:how|what|which|who|why|when|can|could|please)\\b))(?: there| shoptalk)?',
  'good (?:morning|afternoon|evening|day)|ok|okay|so|um|(?:just )?(?:a |one )?(?:quick|more) (?:question|one)',
  '(?:sorry|apologies|excuse me|pardon me)(?: (?:to|for) (?:ask|bother|trouble|disturb)\\w*(?: you)?(?: again)?)?(?: but)?',
].join('|');
const EITHER_END = [
  'please|pls|plz|(?:many )?thanks(?: a lot| so much| in advance| again)?|thank you(?: very much| so much| kindly)?|thx|cheers',
  'much appreciated|if possible|if you (?:please|can|could|would|(?:don t|dont|wouldn t|do not) mind)',
  '(?:if|when) you (?:can|(?:get|have) (?:a (?:chance|moment|minute|second|sec)|time))',
].join('|');
const COURTESY = [
  'kindly|just|quickly|do you (?:happen to )?know|any idea|(?:do|would) you mind|is it possible to (?:know|see|get)',
  '(?:can|could|would|will) (?:you|u)(?: possibly| be able to| be (?:so kind as|kind enough) to)?',
  '(?:can|could|may) (?:i|we)(?: please)? (?:have|get|see|know|ask)',
  '(?:i|we) (?:would|d) (?:be grateful|appreciate it) if you (?:could|would)',
  '(?:i|we) (?:just )?(?:want|need|(?:would|d) (?:like|love)|was wondering|wonder)(?: to (?:know|see)| you to| if you could)?',
].join('|');
const REQUEST =
  'find out|(?:tell|show|give|get|find|remind|telling|showing|giving)(?: me| us)?|let (?:me|us) (?:know|see)|list|(?<=(?:you|please) )check';
const QUESTION = 'what (?:is|are|s|re)|whats|what(?! (?:was|were) )|which';
const POLITENESS = new RegExp(`^(?:(?:${GREETING}|${EITHER_END}|${COURTESY}|${REQUEST}) )*`);
const OPENING = new RegExp(`${POLITENESS.source}(?:(?:${QUESTION}) )?`);
const CLOSING = new RegExp(`(?: (?:${EITHER_END}|for (?:me|us)))+$`);

const countWords = (text = '') => text.split(' ').filter(Boolean).length;

/** A question's words, and how many of those that open and close it are courtesy. */
export interface Form<Word> {
  words: Word[];
  opening: number;
  closing: number;
}

/** The question as it is and, for "Tell me what the total is", also in the order of "what is the total". */
export function formsOf<Word>(typed: Word[], textOf: (word: Word) => string): Form<Word>[] {
  const texts = typed.map(textOf);
  const at = countWords(POLITENESS.exec(texts.join(' '))?.[0]);
  const asks = /^(?:how (?:much|old|long|big)|what|who|when|where|why) /.exec(texts.slice(at).join(' '));
  const place = at + countWords(asks?.[0]);
  const verb = texts.findIndex((text, index) => index >= place && /^(?:is|are|was|were)$/.test(text));
  const direct = at > 0 && asks && verb > place ? [typed.toSpliced(verb, 1).toSpliced(place, 0, typed[verb]!)] : [];
  return [typed, ...direct].map((words) => {
    const text = words.map(textOf).join(' ');
    const [opening, closing] = [OPENING.exec(text), CLOSING.exec(text.slice(-100))];
    return { words, opening: countWords(opening?.[0]), closing: countWords(closing?.[0]) };
  });
}
