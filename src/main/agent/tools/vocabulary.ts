/** Words that never change what is asked for. */
export const NEUTRAL_WORDS = new Set(
  `a an the this that it its s t d ll re ve m i me my we us our you your there is are was were be been am do does did
  has have had got what whats which of for in on to at with about as and also then too please pls kindly just hi hello
  hey thanks thank cheers ok okay sorry can could would will may like want need know tell show give get find out let
  see check work figure calculate compute look up pull fetch list display help wondering wonder curious quickly quick
  question exactly altogether overall currently current right now still number no nr id`.split(/\s+/),
);

interface Sense {
  /** A saved question with one of these phrases has the sense. */
  worded: string[];
  /** An asking has it with one of those, or one of these. */
  asked: string[];
  /** Words that then add nothing. */
  implied: string[];
}

const phrases = (text: string) => text.split(/,\s*/);

/** Other ways to say the things that are most often asked. Nouns are singular. */
export const SENSES: Sense[] = [
  {
    worded: phrases('total, value, amount, worth'),
    asked: phrases(`how much, sum, cost, price, bill, billed, charge, charged, pay, paid, come to, came to, add up,
      added up, totalled, totaled, totalling`),
    implied: phrases('grand, full, final, whole, entire, money, come, came, all, everything'),
  },
  { worded: phrases('price, cost'), asked: phrases('how much, sell for'), implied: [] },
  { worded: phrases('how many, number of, count'), asked: [], implied: phrases('total') },
  { worded: phrases('average, mean'), asked: phrases('avg'), implied: [] },
  { worded: phrases('by, per, each'), asked: phrases('every'), implied: phrases('broken down, grouped, split') },
  {
    worded: phrases('stock, inventory'),
    asked: phrases('left, remaining, remain, available, availability, on hand'),
    implied: phrases('how many, how much, level, unit, quantity, count, any'),
  },
  {
    worded: phrases('look up, lookup, detail'),
    asked: phrases('who is, who s, about, find, pull up, record, profile, information, info'),
    implied: phrases('contact, file, account, named, called'),
  },
];
