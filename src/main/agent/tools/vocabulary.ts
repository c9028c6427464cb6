/** Words that change nothing about what is asked for. Unlike the fillers of free SQL, these must never be wrong. */
export const NEUTRAL_WORDS = new Set(
  `a an the this that it its i me my we us our you your there is are was were be been am do does did has have had got
  what whats which of for in on to at with and also then too please pls kindly just hi hello hey thanks thank cheers ok
  okay sorry can could would will like want need know tell show give get find let see check calculate compute fetch
  list display compare help wondering wonder curious quickly exactly`.split(/\s+/),
);

/** Neutral only as a whole. */
export const NEUTRAL_PHRASES = new RegExp(
  [
    String.raw`\b(?:(?:find|work|works|worked|figure) out|quick question|right now|at the moment)\b`,
    String.raw`\ban? (?:customer|client|caller) (?:is asking|asks|asked|wants to know)(?: about)?\b`,
    String.raw`\b(?:use|using|call) (?:an?|the|your) (?:tool|saved question)s?\b`,
    String.raw`(?<=[\p{L}\d])['’](?:s|d|ll|re|ve|m)\b`,
  ].join('|'),
  'giu',
);

/** Asks for one figure over several values, which a call for each does not give. */
export const ADDS_UP = /\b(?:sum|altogether|overall|grand|in total|add(?:ed)? up)\b/i;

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
      added up, sum up, spent on, spend on, totalled, totaled, totalling`),
    implied: phrases(
      'grand, full, final, whole, entire, money, come, came, all, everything, altogether, overall, look up, pull up',
    ),
  },
  { worded: phrases('price, cost'), asked: phrases('how much, sell for'), implied: [] },
  { worded: phrases('how many, number of, count'), asked: [], implied: phrases('total') },
  { worded: phrases('average, mean'), asked: phrases('avg'), implied: [] },
  { worded: phrases('by, per, each'), asked: phrases('every'), implied: phrases('broken down, grouped, split') },
  {
    worded: phrases('stock, inventory'),
    asked: phrases('left, remaining, remain, available, availability, on hand'),
    implied: phrases('how many, how much, level, unit, quantity, count, any, current, currently, now, still, look up'),
  },
  {
    worded: phrases('look up, lookup, detail'),
    asked: phrases('who, about, find, pull up, record, profile, information, info'),
    implied: phrases('contact, file, account, named, called, up'),
  },
];
