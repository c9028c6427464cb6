/** The model's reply is a query, or starts with one of these. */
export const CANNOT = 'CANNOT';
export const GENERAL = 'Answer:';

export const withHints = (question: string, hints: string[]): string =>
  hints.length ? `${question}\nUse: ${hints.join('; ')}` : question;
