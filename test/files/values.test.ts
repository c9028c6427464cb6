import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDate, readDateNumber, readMonth } from '../../src/main/files/values/dates.ts';
import { currencyInHeader, readNumber } from '../../src/main/files/values/numbers.ts';

const seeded = { seed: 5, numRuns: 300 };
const locales = {
  'en-US': 'point',
  'en-IN': 'point',
  'de-CH': 'point',
  'de-DE': 'comma',
  'fr-FR': 'comma',
  'sv-SE': 'comma',
} as const;
const days = fc.integer({ min: 0, max: 25_000 }).map((day) => new Date(day * 86_400_000));
const iso = (day: Date) => day.toISOString().slice(0, 10);

test.each(Object.entries(locales))('money as %s writes it is read to the penny', (locale, mark) => {
  const formats = [
    {},
    { style: 'currency', currency: 'EUR' },
    { style: 'currency', currency: 'EUR', currencySign: 'accounting' },
  ] as const;
  const writers = formats.map((format) => new Intl.NumberFormat(locale, { minimumFractionDigits: 2, ...format }));
  return fc.assert(
    fc.property(fc.bigInt(-(10n ** 20n), 10n ** 20n), fc.constantFrom(...writers), (pence, writer) => {
      const exact = `${pence < 0 ? '-' : ''}${`${pence}`.replace('-', '').padStart(3, '0').replace(/..$/, '.$&')}`;
      expect(readNumber(writer.format(exact as `${number}`))?.[mark]).toBe(exact);
    }),
    seeded,
  );
});

test.each([
  ['12.5%', '0.125'],
  ['45.10-', '-45.10'],
  ['45.10 DR', '-45.10'],
  ['1.5E+3', '1500'],
  ['１２．５', '12.5'],
])('%s is %s', (text, value) => expect(readNumber(text)?.point).toBe(value));

test.each(['$101,2000.00', '1.2.3', 'Closed', 'about 5', '10-12', '5+', '1.2k', '(5'])('%s is not guessed at', (text) =>
  expect(readNumber(text)).toBeUndefined(),
);

test('1,234 keeps both its readings', () =>
  expect(readNumber('1,234')).toMatchObject({ point: '1234', comma: '1.234' }));

test('a header gives its currency', () =>
  expect(['Amount (£)', 'Total in EUR', 'Sales (ALL)', 'Weight (kg)'].map(currencyInHeader)).toEqual([
    'GBP',
    'EUR',
    undefined,
    undefined,
  ]));

test.each([
  ['en-GB', 'day-first'],
  ['de-DE', 'day-first'],
  ['fr-FR', 'day-first'],
  ['en-US', 'month-first'],
] as const)('a day as %s writes it is read as that day', (locale, order) => {
  const writers = (['numeric', 'short', 'long'] as const).map(
    (month) => new Intl.DateTimeFormat(locale, { year: 'numeric', month, day: 'numeric', timeZone: 'UTC' }),
  );
  return fc.assert(
    fc.property(days, fc.constantFrom(...writers), (day, writer) => {
      expect(readDate(writer.format(day))?.[order]).toBe(iso(day));
    }),
    seeded,
  );
});

test('a spreadsheet serial is its day', () =>
  fc.assert(
    fc.property(days, (day) => {
      expect(readDateNumber(`${day.getTime() / 86_400_000 + 25_569}`)?.['day-first']).toBe(iso(day));
    }),
    seeded,
  ));

test('times, offsets, weekdays and months', () => {
  expect(readDate('Mon 05/01/2026 12:05 AM')).toMatchObject({ 'day-first': '2026-01-05', time: '00:05:00' });
  expect(readDate('2026-01-31 23:30:00 -0500')).toMatchObject({ time: '23:30:00', offset: -300 });
  expect(readDate('30/02/2026')).toBeUndefined();
  expect(['2026-03', '03/2026', 'Mar-26'].map((text) => readMonth(text)?.['day-first'])).toEqual(
    Array(3).fill('2026-03-01'),
  );
});

test('any text gives plain digits and real days, or nothing', () =>
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'0123456789.,-/() $%eE:'), maxLength: 12 }), (text) => {
      expect(readNumber(text)?.point ?? '0').toMatch(/^-?\d+(\.\d+)?$/);
      const day = readDate(text)?.['day-first'] ?? '2026-01-01';
      expect(iso(new Date(day))).toBe(day);
    }),
    { ...seeded, numRuns: 3000 },
  ));
