import { expect, test } from 'vitest';
import { checkProse } from './prose.ts';

const EVIDENCE = 'items: 3, total: 1096.5 GBP, change: -12%, day: 2026-08-03, title: The Time Machine by H. G. Wells';

test.each([
  'It came to £1,096.50.',
  'There are three items.',
  'It changed by -12% on 3 August 2026.',
  'Try “The Time Machine” by H. G. Wells.',
  'This one is good.',
])('keeps %j', (sentence) => {
  expect(checkProse(sentence, [EVIDENCE])).toEqual({ text: sentence, notes: [] });
});

test.each([
  'It came to about £1,097.',
  'It came to 96.5.',
  'There are four items.',
  'It rose 12%.',
  'It came to -£3.',
  'That is 3k.',
  'Sales doubled.',
  'Try "The Invisible Man" by H. G. Wells.',
])('drops %j and keeps the rest', (sentence) => {
  const { text, notes } = checkProse(`There are 3 items. ${sentence}`, [EVIDENCE]);
  expect([text, notes.length]).toEqual(['There are 3 items.', 1]);
});

test('a clause may not join the figures of two facts', () => {
  const facts = ['May 2026 was down 1.5% on April 2026.', 'May 2025 has the highest sales: 800.'];
  const apart = 'Sales fell 1.5% in May 2026, and peaked at 800 in May 2025.';
  expect(checkProse(`Sales fell 1.5% since May 2025. ${apart}`, facts).text).toBe(apart);
});
