import { expect, test } from 'vitest';
import { formatCell } from './format-cell.ts';

test.each([
  [1234.5, 'money', 'GBP', 'en-GB', '£1,234.50'],
  [1234.5, 'money', 'EUR', 'de-DE', '1.234,50\u00a0€'],
  [1234.5, 'money', null, 'en-GB', '1,234.50'],
  [0.0004, 'money', 'GBP', 'en-GB', '£0.0004'],
  ['12345678901234567890.25', 'number', null, 'en-GB', '12,345,678,901,234,567,890.25'],
  [0.1 + 0.2, 'number', null, 'en-GB', '0.3'],
  [0.00001234, 'number', null, 'en-GB', '0.0000123'],
  [12.5, 'percent', null, 'en-GB', '12.5%'],
  [2026, 'plain', null, 'en-GB', '2026'],
  ['00123', 'plain', null, 'en-GB', '00123'],
  ['n/a', 'money', 'GBP', 'en-GB', 'n/a'],
  ['', 'number', null, 'en-GB', ''],
  [null, 'money', 'GBP', 'en-GB', 'NULL'],
])('%j as %s in %s and %s', (cell, format, currency, locale, shown) => {
  expect(formatCell(cell, { format }, currency, locale)).toBe(shown);
});
