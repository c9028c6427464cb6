const POLITE = String.raw`(?:(?:please|now|just|kindly|ok|and|then|also|go ahead and|(?:can|could|would|will) you|(?:i|we)(?: want| need|['’]d like| would like)(?: you)? to|let['’]?s|help me),?\s+)*`;

/** Each verb is followed by what rules out its harmless uses: "change in sales", "update me on", "add up". */
const CHANGES = [
  String.raw`(?:delete|erase|wipe|truncate|purge|destroy|insert|alter|rename|overwrite|get rid of|deactivate|archive)\b(?! (?:dates?|counts?|rates?)\b)`,
  String.raw`(?:remove|drop|clear)\b(?! (?:in|off|of|rates?)\b)(?!.*\b(?:results?|list|answer|chart|filter|limit|grouping|those|these|that)\b)`,
  String.raw`(?:update|modify|edit)\b(?! (?:me|us|on|dates?|times?)\b)`,
  String.raw`(?:change|set|reset|correct|increase|raise|decrease|reduce|lower|bump)\b(?! (?:in|of|from|between|over|that|it|this)\b).*(?:\b(?:to|by \d)|=)`,
  String.raw`(?:add|create|register)\b(?! up\b) (?:(?:an?|another) )?(?:new \w+|(?:table|index|record|row|customer|product|order|user|supplier|employee)\b(?! (?:names?|ids?|counts?|totals?|dates?|of|showing|with)\b))`,
  String.raw`mark\b.*\bas\b`,
  String.raw`put\b.*\b(?:up|down) (?:by|to) \S*\d`,
  String.raw`give (?!me\b|us\b|the\b).*\b(?:an? \S+|\d+(?: extra)?) (?:discount|points|raise|refund|credit)\b`,
  String.raw`(?:cancel|refund|void) (?:all|every|the|this|that|\w+ #?\d+)\b(?! (?:rates?|totals?)\b)`,
];
const CHANGE_REQUEST = new RegExp(
  `(?:^|[.;!?]\\s+|\\b(?:and|then) (?=delete|erase|wipe))${POLITE}(?:${CHANGES.join('|')})`,
  'i',
);

/** Whether the words ask for data to be changed. This only saves a model call: the guard and the engine do the refusing. */
export function asksToChangeData(question: string): boolean {
  return CHANGE_REQUEST.test(question.trim());
}

const CONTINUES =
  /^(?:how many(?: are there| were there| is that)?(?=\W*$)|how many of each|as (?:an? )?(?:percent|share)\w*|compared? (?:to|with)|vs|versus|sorry|i meant?|any(?= (?:under|over|above|below|from|in)\b)|wh(?:o|at|ich) (?:is|was) the (?:customer|client|supplier|seller)(?=\W*$)|for which|drop|remove|leave out|and|but|only|just|now|also|then|same|instead|what about|how about|add(?! up)|include|with|(?:by|per|for|in)(?! (?:each|every|all|total)\b)(?!.*\b(?:how|what|which|who|show|list)\b)|of th[eo]se|excluding|exclude|without|except|(?:sort|order)(?:ed)? (?:them|it|by)|split|break)\b/i;
const POINTS_BACK =
  /\b(?:(?:of|among) (?:those|these|them)|(?:has|did|does) each(?: one| \w+ed| get| buy| spend| have)?\W*$|instead|rather than \w+\W*$|the (?:above|results?)|as well|(?:too|only)\W*$|that (?:one|lot|result|list|\w+['’]s)|(?:of|for|in|from|is|was|does|did) (?:that|this)(?! (?:year|month|week|quarter)\b))(?!\w)/i;
const PRONOUN = /\b(?:those|these|them|they|their|theirs|its?|he|she|his|hers?|ones?)\b(?! (?:take|star|or more))/i;

/** Whether a question leans on the one before it. A pronoun after `subjectAt` stands for the question's own subject. */
export function isFollowUp(question: string, subjectAt = Infinity): boolean {
  const length = question.trim().split(/\s+/).length;
  const pointsBack = POINTS_BACK.test(question) || (PRONOUN.exec(question)?.index ?? Infinity) < subjectAt;
  return (CONTINUES.test(question.trim()) && length <= 10) || (pointsBack && length <= 14);
}
