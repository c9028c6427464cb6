import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { readXlsx } from 'hucre/xlsx';
import { expect, test } from 'vitest';
import { exportResult } from '../../src/main/files/export/export-result.ts';
import type { Cell, ResultColumn } from '../../src/shared/cells.ts';
import type { ExportFormat } from '../../src/shared/files.ts';
import { fileOf, imported, scratchPath } from './harness.ts';

const COLUMNS: ResultColumn[] = [
  { name: 'Date', type: 'date' },
  { name: 'Description', type: 'text' },
  { name: 'Amount', type: 'decimal' },
];
const FORMULAS = ['=1+1', '+SUM(A1)', '-2+3', '@cmd', '\t=1', ' =1'];
const awkwardText = fc.string({ unit: fc.constantFrom(...'ab é,;|"\'\n\r\t=-0😀') });

async function exported(rows: Cell[][], format: ExportFormat, columns = COLUMNS) {
  const path = scratchPath(`result.${format}`);
  await exportResult({ columns, batches: [rows] }, format, path);
  return path;
}

test('another CSV reader gets every text back, with an apostrophe only before a formula', () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(awkwardText, awkwardText, awkwardText)), async (rows) => {
      const read: string[][] = parse(readFileSync(await exported(rows, 'csv')), { bom: true, from: 2 });
      expect(read.flat().filter((text) => /^\s*[=+@]/.test(text))).toEqual([]);
      const bare = (text: string) => text.replace(/^'+(?=\s*[=-]|[\t\r])/, '');
      expect(read.map((row) => row.map(bare))).toEqual(rows.map((row) => row.map(bare)));
    }),
    { seed: 5, numRuns: 50 },
  ));

test.each(['csv', 'xlsx', 'json'] as const)('what is exported as %s is imported as it was', (format) => {
  const row = fc.tuple(
    fc.integer({ min: 0, max: 25_000 }).map((day) => new Date(day * 86_400_000).toISOString().slice(0, 10)),
    fc.tuple(fc.constantFrom('x', '=', '"', '@'), awkwardText).map((parts) => `${parts.join('')}z`),
    fc.integer().map((pence) => pence / 100),
  );
  return fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 60, size: 'max' }), async (rows) => {
      const { rows: tables } = await imported(await exported(rows, format));
      expect(tables.result!.map(([day, text, amount]) => [day, text, Number(amount)])).toEqual(rows);
    }),
    { seed: 5, numRuns: 6, endOnFailure: true },
  );
});

test('long numbers keep every digit in each format', async () => {
  const rows = [['2026-01-05', '00123', '12345678901234567890.12']];
  expect(readFileSync(await exported(rows, 'csv'), 'utf8')).toContain('2026-01-05,00123,12345678901234567890.12');
  expect(JSON.parse(readFileSync(await exported(rows, 'json'), 'utf8')).map(Object.values)).toEqual(rows);
  const { sheets } = await readXlsx(readFileSync(await exported(rows, 'xlsx')));
  expect(sheets[0]!.rows[1]).toEqual([new Date('2026-01-05'), '00123', '12345678901234567890.12']);
});

test('formulas stay text in a workbook', async () => {
  const bytes = readFileSync(
    await exported(
      FORMULAS.map((text) => [text]),
      'xlsx',
      [{ name: '=A2', type: 'text' }],
    ),
  );
  expect((await readXlsx(bytes)).sheets[0]!.rows.flat()).toEqual(['=A2', ...FORMULAS]);
  expect(strFromU8(unzipSync(bytes)['xl/worksheets/sheet1.xml']!)).not.toMatch(/<f[ >]/);
});

test('an export that fails leaves the older file as it was', async () => {
  const path = fileOf('older');
  function* batches() {
    yield [['2026-01-05', 'Mug', 5]];
    throw new Error('ENOSPC: no space left on device');
  }
  await expect(exportResult({ columns: COLUMNS, batches: batches() }, 'csv', path)).rejects.toThrow('The disk is full');
  expect([readFileSync(path, 'utf8'), readdirSync(dirname(path))]).toEqual(['older', ['sales.csv']]);
});
