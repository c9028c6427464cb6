import { describe, expect, test } from 'vitest';
import { chooseChart } from './chart.ts';

const column = (label, type, format, additive = false) => ({ label, type, format, additive, sensitive: false });
const text = (label) => column(label, 'text', 'plain');
const whole = (label) => column(label, 'integer', 'plain');
const sum = (label) => column(label, 'decimal', 'money', true);
const count = (label) => column(label, 'integer', 'number', true);
const average = (label) => column(label, 'float', 'number');
const times = (length, row) => Array.from({ length }, (_, index) => row(index));
const month = (index) => `2026-${String(index + 1).padStart(2, '0')}`;
const pairs = (firsts, seconds) => firsts.flatMap((a, i) => seconds.map((b, j) => [a, b, 10 + i * 3 + j]));

describe('one figure for each name', () => {
  const two = (first, second) => [
    ['New York', first],
    ['Chicago', second],
  ];

  test('is a bar chart, even of two rows', () => {
    expect(chooseChart([text('City'), sum('Total premium')], two(1500, 400))).toEqual({
      kind: 'bar',
      kinds: ['bar', 'pie'],
      x: 0,
      y: [1],
      series: null,
      timeUnit: null,
    });
  });

  test('is a pie only of shares of a whole', () => {
    expect(chooseChart([text('City'), average('Average')], two(15, 4)).kinds).toEqual(['bar']);
    expect(chooseChart([text('City'), sum('Profit')], two(15, -4)).kinds).toEqual(['bar']);
    expect(chooseChart([text('City'), sum('Profit')], two(0, 0)).kinds).toEqual(['bar']);
    expect(chooseChart([text('Currency'), sum('Sales')], two(15, 4)).kinds).toEqual(['bar']);
  });

  test('is labelled by the name, not the identifier or a constant', () => {
    const rows = times(5, (i) => [i + 1, 'UK', `Name ${i}`, 50 - i]);
    expect(chooseChart([whole('Id'), text('Country'), text('Name'), sum('Spent')], rows)).toMatchObject({
      x: 2,
      y: [3],
    });
  });

  test('puts only comparable figures on one axis', () => {
    const rows = times(4, (i) => [`Name ${i}`, 900 - i, 500 + (i % 2), 3 + (i % 2)]);
    const chart = chooseChart([text('Shop'), sum('Sales'), sum('Costs'), count('Orders')], rows);
    expect(chart).toMatchObject({ kind: 'grouped', y: [1, 2] });
  });

  test('with many names needs figures that "other" can add up', () => {
    const rows = times(200, (i) => [`Name ${i}`, i]);
    expect(chooseChart([text('Product'), sum('Sales')], rows).kind).toBe('bar');
    expect(chooseChart([text('Product'), average('Price')], rows)).toBeNull();
  });
});

test.each([
  ['month', text('Month'), ['2026-01', '2026-02', '2026-05']],
  ['month', text('Month'), ['2026-01-01 00:00:00+00', '2026-02-01 00:00:00+00', '2026-03-01 00:00:00+00']],
  ['quarter', text('Quarter'), ['2026-01-01', '2026-04-01', '2026-07-01']],
  ['year', whole('Year'), [2024, 2025, 2026]],
  ['week', text('Week'), ['2026-01-05', '2026-01-12', '2026-01-26']],
  ['day', text('Day'), ['2026-01-05', '2026-01-06', null]],
  [null, whole('Order id'), [2001, 2002, 2003]],
  [null, text('Week'), ['2026-01', '2026-02', '2026-03']],
])('the time unit is %s for %o', (timeUnit, x, values) => {
  const rows = values.map((value, index) => [value, index]);
  expect(chooseChart([x, sum('Sales')], rows)).toMatchObject({ timeUnit, kind: timeUnit ? 'line' : 'bar' });
});

describe('a figure for each pair', () => {
  const columns = [text('City'), whole('Year'), sum('Premium')];

  test('is grouped over a few periods', () => {
    const chart = chooseChart(columns, pairs(['A', 'B', 'C'], [2025, 2026]));
    expect(chart).toMatchObject({ kind: 'grouped', kinds: ['grouped', 'stacked', 'line'], x: 1, series: 0 });
  });

  test('keeps its series when each period happens to have one row', () => {
    const rows = times(3, (i) => [i < 2 ? 'A' : 'B', 2024 + i, 5]);
    expect(chooseChart(columns, rows)).toMatchObject({ kind: 'grouped', x: 1, series: 0 });
  });

  test('is lines over many periods, and averages are never stacked', () => {
    const chart = chooseChart([text('City'), text('Month'), average('Mean')], pairs(['A', 'B'], times(12, month)));
    expect(chart).toMatchObject({ kinds: ['line', 'grouped'], x: 1, series: 0, timeUnit: 'month' });
  });

  test('compares years by month number', () => {
    const chart = chooseChart([whole('Year'), whole('Month'), sum('Sales')], pairs([2025, 2026], [1, 2, 3]));
    expect(chart).toMatchObject({ x: 1, series: 0, timeUnit: null });
  });
});

test('two figures are points, unless one counts the other', () => {
  const points = times(20, (i) => [i * 1.5, (i * 7) % 5]);
  expect(chooseChart([average('Price'), average('Weight')], points).kind).toBe('scatter');
  const ratings = times(5, (i) => [i + 1, 7 * i]);
  expect(chooseChart([column('Rating', 'integer', 'number'), count('Reviews')], ratings).kind).toBe('bar');
});

test.each([
  ['one row', [text('City'), sum('Sales')], [['A', 1]]],
  ['no figure', [text('City'), whole('Id')], times(3, (i) => [`City ${i}`, i])],
  ['figures alone', [sum('Sales')], times(9, (i) => [i])],
  ['repeated names', [text('City'), sum('Sales')], times(9, (i) => [`City ${i % 2}`, i])],
  ['empty figures', [text('City'), sum('Sales')], times(3, (i) => [`City ${i}`, null])],
  ['a sensitive label', [{ ...text('Card'), sensitive: true }, sum('Sales')], times(3, (i) => [`4${i}`, i])],
  [
    'a list of records',
    [whole('Id'), text('Name'), text('Email'), text('City'), sum('Total')],
    times(9, (i) => [i, `Name ${i}`, `${i}@example.com`, `City ${i % 2}`, i]),
  ],
])('no chart for %s', (_, columns, rows) => expect(chooseChart(columns, rows)).toBeNull());

test('scattered days are bars, and a run of days is a line', () => {
  const kindOf = (days) =>
    chooseChart(
      [text('Day'), sum('Sales')],
      days.map((day) => [`2026-03-${day}`, day]),
    ).kind;
  expect([kindOf([10, 11, 30]), kindOf([10, 11, 13])]).toEqual(['bar', 'line']);
});
