import { expect, test } from 'vitest';
import { leader, outliers, overTime } from './findings.ts';

const series = (values, more = {}) => ({
  points: Object.entries(values).map(([label, value]) => ({ label, value })),
  measure: 'sales',
  additive: true,
  limited: false,
  format: String,
  ...more,
});

test.each([
  [{ A: 30, B: 10 }, {}, 'A has the highest sales: 30, 75% of the total.'],
  [{ A: 30, B: 10 }, { limited: true }, 'A has the highest sales here: 30, 75% of these 2 rows.'],
  [{ A: 30, B: 10 }, { additive: false }, 'A has the highest sales: 30.'],
  [{ A: 30, B: -10 }, {}, 'A has the highest sales: 30.'],
  [{ A: 30, B: 30, C: 1 }, {}, 'A and B share the highest sales here, 30.'],
  [{ A: 0, B: 0 }, {}, undefined],
])('the leader of %j with %j', (values, more, finding) => {
  expect(leader(series(values, more))[0]).toBe(finding);
});

test('an outlier is far from the rest, not merely different', () => {
  const usual = { A: 100, B: 100, C: 100, D: 100, E: 100, F: 100, G: 100 };
  expect(outliers(series({ ...usual, H: 110 }))).toEqual([]);
  expect(outliers(series({ ...usual, H: 900 }))).toEqual(['H is unusually high at 900; a typical value is 100.']);
});

test('periods that are partly covered are named and not compared', () => {
  const months = series({ '2026-04': 5, '2026-01': 7, '2026-02': 100, '2026-03': 125 });
  expect(overTime(months, 'month', { first: '2026-01-20', last: '2026-04-02' }, '2026-09-01')).toEqual([
    'March 2026 was up 25% on February 2026: 125 against 100.',
    'January 2026 is only partly covered: the data starts on 20 January 2026.',
    'April 2026 is only partly covered: the data stops on 2 April 2026.',
  ]);
});

test('the current period is not over, and a gap is no "period before"', () => {
  expect(overTime(series({ 2022: 4, 2025: 9, 2026: 1 }), 'year', {}, '2026-02-01')).toEqual([
    '2026 is only partly covered: it is not over yet.',
  ]);
});

test('ISO weeks run over the new year', () => {
  expect(overTime(series({ '2025-W52': 10, '2026-W01': 8 }), 'week', {}, '2026-09-01')).toEqual([
    'The week of 29 December 2025 was down 20% on the week of 22 December 2025: 8 against 10.',
  ]);
});
