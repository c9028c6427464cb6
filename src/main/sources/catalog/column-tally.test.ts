import { expect, test } from 'vitest';
import type { Cell } from '../../../shared/cells.ts';
import { cellTypeOf } from '../engines/cells.ts';
import { ColumnTally } from './column-tally.ts';
import { hasSensitiveName } from './sensitive.ts';

function facts(nativeType: string, cells: Cell[], name = 'value') {
  const tally = new ColumnTally();
  cells.forEach((cell) => tally.add(cell));
  return tally.facts({ name, nativeType, type: cellTypeOf(nativeType), sensitive: false }, 'sqlite', true);
}

test.each<[string, Cell[], object]>([
  [
    'TEXT',
    ['2025-02-01', '', null, '2024-12-31'],
    { type: 'date', dateFormat: 'iso', profile: { min: '2024-12-31', nulls: 1 } },
  ],
  ['DATE', ['2025-02-01 00:00:00'], { type: 'timestamp', dateFormat: 'iso' }],
  ['TEXT', ['31/12/2024', '1/2/2025'], { dateFormat: 'day-first', profile: { min: '31/12/2024', max: '1/2/2025' } }],
  ['DATE', ['12/31/2024 9:05', '1/2/2025 10:00'], { type: 'timestamp', dateFormat: 'month-first' }],
  ['DATETIME', [1_735_689_600], { type: 'timestamp', dateFormat: 'unix-seconds' }],
  ['DATETIME', [1_735_689_600_000], { dateFormat: 'unix-milliseconds' }],
  ['INTEGER', [1_735_689_600], { type: 'integer' }],
  [
    'DATE',
    ['0000-00-00', 'N/A', '2025-02-01'],
    { dateFormat: 'iso', profile: { min: '2025-02-01', max: '2025-02-01' } },
  ],
  ['TEXT', ['01.02.2025', '03.04.2025'], { dateFormat: 'day-first' }],
  ['TEXT', ['25/01/24', '3/02/24'], { dateFormat: 'day-first' }],
  ['TEXT', ['25/01/03', '25/02/14'], { type: 'text' }],
  ['TEXT', ['45/01/2025'], { type: 'text' }],
  ['TEXT', ['9', '10', '100.5'], { type: 'text', profile: { min: 9, max: 100.5 } }],
  ['TEXT', ['007', '10'], { type: 'text', profile: { min: '007' } }],
  ['', [1, 2.5], { type: 'float' }],
  ['INTEGER', ['A1', 'B2', 3], { type: 'text' }],
  ['INTEGER', [5, '', 'n/a', 7, 7], { type: 'integer', profile: { min: 5, max: 7, unique: false } }],
  ['BOOLEAN', [0, 1], { type: 'boolean' }],
])('%s holding %j', (nativeType, cells, found) => {
  expect(facts(nativeType, cells).found).toMatchObject(found);
});

test.each<[string, string, Cell, string | undefined]>([
  ['ZCREATED', 'TIMESTAMP', 760_000_000.5, 'apple-seconds'],
  ['orderdate', 'TEXT', '1735689600', 'unix-seconds'],
  ['last_visit', 'INTEGER', 1_735_689_600, 'unix-seconds'],
  ['paid', 'INTEGER', 45_000, undefined],
  ['sales_to_date', 'INTEGER', 45_000, undefined],
  ['invoice_no', 'INTEGER', 20_250_131, undefined],
  ['phone', 'TEXT', '2025550131', undefined],
])('a number in %s is a date only if the name says so', (name, nativeType, cell, dateFormat) => {
  expect(facts(nativeType, [cell], name).found.dateFormat).toBe(dateFormat);
});

test('dates that could be read either way stay text', () => {
  expect(facts('DATE', ['01/02/2025', '03/04/2025']).found).toEqual({ type: 'text', profile: expect.anything() });
});

test('values come most frequent first, and say when some are left out', () => {
  expect(facts('TEXT', ['a', 'b', 'b']).values).toEqual({ values: ['b', 'a'], complete: true });
  expect(facts('TEXT', ['a', 'x'.repeat(500)]).values).toEqual({ values: ['a'], complete: false });
  expect(facts('TEXT', ['a', 'caf\uFFFD']).values).toEqual({ values: ['a'], complete: false });
});

test('hashes and card numbers are dropped whatever the column is called, and barcodes are not', () => {
  expect(facts('TEXT', [`$2b$10$${'a'.repeat(53)}`])).toEqual({ found: { sensitive: true } });
  expect(facts('TEXT', ['4111 1111 1111 1111', '5555555555554444'])).toEqual({ found: { sensitive: true } });
  expect(facts('TEXT', ['5012345678900']).values?.values).toEqual(['5012345678900']);
});

test('sensitive names', () => {
  const secret = ['PasswordHash', 'user_pass', 'api_key', 'accessToken', 'CardNumber', 'credit_card', 'cvv', 'salt'];
  const plain = [
    'password_changed_at',
    'credit_card_type',
    'passenger',
    'shipping',
    'company',
    'tokens_used',
    'pin_code',
    'card_id',
  ];
  expect([...secret, ...plain].filter((name) => hasSensitiveName('users', name))).toEqual(secret);
  expect(hasSensitiveName('recipes', 'salt')).toBe(false);
});
