import { expect, test } from 'vitest';
import { chartData } from './chart-data.ts';

const text = (label) => ({ label, type: 'text', format: 'plain', additive: false, sensitive: false });
const figure = (additive = true) => ({ label: 'Sales', type: 'float', format: 'number', additive, sensitive: false });

function draw(columnInfo, rows, kind, chart = {}) {
  const whole = { kind, kinds: [kind], x: 0, y: [columnInfo.length - 1], series: null, timeUnit: null, ...chart };
  const data = chartData({ columnInfo, currency: null }, rows, whole, kind);
  const values = Object.fromEntries(
    data.series.map(({ label, points }) => [label, points.map((point) => point?.value ?? null)]),
  );
  return { ...data, labels: data.slots.map(({ label }) => label), values };
}

const sum = (values) => values.flat().reduce((total, value) => total + value, 0);
const numbered = (count) => Array.from({ length: count }, (_, index) => [`Item ${index + 1}`, index + 1]);

test('a column makes the series, and a missing pair is a gap and not a zero', () => {
  const rows = [
    ['Leeds', 2025, 5],
    ['York', 2025, 6],
    ['Leeds', 2026, 7],
  ];
  const { labels, values, series } = draw([text('City'), text('Year'), figure()], rows, 'grouped', { series: 1 });
  expect(labels).toEqual(['Leeds', 'York']);
  expect(values).toEqual({ 2025: [5, 6], 2026: [7, null] });
  expect(series[1].points[0].row).toBe(rows[2]);
});

test.each([
  ['month', ['2026-04', '2026-01', '2026-02'], ['Jan 2026', 'Feb 2026', 'Mar 2026', 'Apr 2026']],
  ['year', [2026, 2023, 2024], ['2023', '2024', '2025', '2026']],
  ['week', ['2026-W05', '2026-W02', '2026-W03'], ['5 Jan 2026', '12 Jan 2026', '19 Jan 2026', '26 Jan 2026']],
  [
    'day',
    ['2026-03-31 00:00:00+09', '2026-03-28', '2026-03-29'],
    ['28 Mar 2026', '29 Mar 2026', '30 Mar 2026', '31 Mar 2026'],
  ],
])('a line by %s is put in order, and breaks where a period is missing', (timeUnit, periods, labels) => {
  const data = draw(
    [text('When'), figure()],
    periods.map((period, index) => [period, index + 1]),
    'line',
    { timeUnit },
  );
  expect(data.labels).toEqual(labels);
  expect(data.values.Sales).toEqual([2, 3, null, 1]);
});

test('a row with no date is left out, and the chart says so', () => {
  const { values, remarks } = draw(
    [text('Month'), figure()],
    [
      ['2026-01', 1],
      [null, 9],
      ['2026-02', 2],
    ],
    'line',
    { timeUnit: 'month' },
  );
  expect(values.Sales).toEqual([1, 2]);
  expect(remarks).toEqual(['Not drawn: 1 row with no month.']);
});

test.each([
  ['bar', 15],
  ['pie', 6],
])('a %s chart of many rows keeps the largest, and the total', (kind, kept) => {
  const { labels, values, series, remarks } = draw([text('Item'), figure()], numbered(100), kind);
  expect([labels[0], labels[kept]]).toEqual(['Item 100', expect.stringMatching(/^Other/)]);
  expect(sum(values.Sales)).toBe(5050);
  expect(series[0].points[kept].row).toBeUndefined();
  expect(remarks[0]).toContain(`The ${kept} largest, with ${100 - kept} more`);
});

test('many series are folded in the same way', () => {
  const rows = numbered(12).flatMap(([item, value]) => [
    ['A', item, value],
    ['B', item, value],
  ]);
  const { values } = draw([text('Shop'), text('Item'), figure()], rows, 'stacked', { series: 1 });
  expect(values['Other (5)']).toEqual([15, 15]);
  expect(sum(Object.values(values))).toBe(156);
});

test('averages are never added up as Other', () => {
  expect(draw([text('Item'), figure(false)], numbered(30), 'bar').labels).toHaveLength(30);
});

test('no value, empty text and the word NULL are three bars', () => {
  expect(
    draw(
      [text('City'), figure()],
      [
        [null, 1],
        ['', 2],
        ['NULL', 3],
      ],
      'bar',
    ).labels,
  ).toEqual(['(none)', '(empty)', 'NULL']);
});

test('an Other that would flatten the bars runs off the scale, and its figure is given', () => {
  const { scaleEnd, labels } = draw([text('Item'), figure()], numbered(100), 'bar');
  expect(scaleEnd).toBe(120);
  expect(labels.at(-1)).toBe(`Other: ${(3655).toLocaleString()}`);
});

test('a month that was still running is marked, however old the answer is', () => {
  const chart = { kind: 'line', kinds: ['line'], x: 0, y: [1], series: null, timeUnit: 'month' };
  const rows = [
    ['2026-01', 9],
    ['2026-02', 1],
  ];
  const remarksOn = (day) =>
    chartData({ columnInfo: [text('Month'), figure()], currency: null }, rows, chart, 'line', day.getTime()).remarks;
  expect(remarksOn(new Date(2026, 1, 28))).toEqual(['Feb 2026 is not over yet.']);
  expect(remarksOn(new Date(2026, 2, 1))).toEqual([]);
});
