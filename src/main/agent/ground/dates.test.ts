import { expect, test } from 'vitest';
import { findPeriods } from './dates.ts';

const today = new Date(2027, 0, 2);

test.each([
  ['sales last month', '2026-12-01', '2027-01-01'],
  ['orders in Q3 2025', '2025-07-01', '2025-10-01'],
  ['orders through 14 June', null, '2026-06-15'],
  ['takings in 2024?', '2024-01-01', '2025-01-01'],
  ['from 3 March up to and including 9 April 2022', '2022-03-03', '2022-04-10'],
  ['between March and May 2024', '2024-03-01', '2024-06-01'],
  ['from November to February 2025', '2024-11-01', '2025-03-01'],
  ['between 1 and 15 June 2024', '2024-06-01', '2024-06-16'],
  ['on June 14th, 2025', '2025-06-14', '2025-06-15'],
  ['the second half of 2023', '2023-07-01', '2024-01-01'],
  ['the last quarter of 2023', '2023-10-01', '2024-01-01'],
  ['last quarter', '2026-10-01', '2027-01-01'],
  ['the last 7 days', '2026-12-27', '2027-01-03'],
  ['last week', '2026-12-21', '2026-12-28'],
  ['yesterday', '2027-01-01', '2027-01-02'],
  ['since 2025-02-28', '2025-02-28', null],
  ['after 2020', '2021-01-01', null],
  ['before May 2020', null, '2020-05-01'],
  ['on 25/12/2025', '2025-12-25', '2025-12-26'],
  ['in March last year', '2026-03-01', '2026-04-01'],
])('%s', (question, from, until) => {
  expect(findPeriods(question, today)).toMatchObject([{ from, until }]);
});

test.each(['order 2024', 'worth more than 2000', 'May I see the stock?', 'under £1999'])(
  'no period in: %s',
  (question) => {
    expect(findPeriods(question, today)).toEqual([]);
  },
);

test('a date that reads either way is marked', () => {
  expect(findPeriods('on 03/04/2026', today)).toMatchObject([{ from: '2026-04-03', ambiguous: true }]);
});
