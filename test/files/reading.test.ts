import { readFileSync, truncateSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import { unzipSync, zipSync } from 'fflate';
import type { WriteSheet } from 'hucre';
import { writeXlsx } from 'hucre/xlsx';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { literal } from '../../src/main/files/workbench.ts';
import { csv, fileOf, imported, scratchPath } from './harness.ts';

const HEADER = 'Date;Customer;Postcode;Total';
const BODY =
  '2026-01-14;José Müller;01234;1250.75\n2026-02-03;Renée Dupont;90210;-8.50\n2026-03-28;Zoë, café;00501;17.00';
const CLEAN = `${HEADER}\n${BODY}\n`;
const LINES = [
  '2026-01-14|José Müller|01234|1250.75',
  '2026-02-03|Renée Dupont|90210|-8.50',
  '2026-03-28|Zoë, café|00501|17.00',
];
const TYPES = { Date: 'date', Customer: 'text', Postcode: 'text', Total: 'decimal' };
const RECORDS = LINES.map((line) => line.split('|')).map(([Date, Customer, Postcode, total]) => ({
  Date,
  Customer,
  Postcode,
  Total: Number(total),
}));
const SHEET = [
  Object.keys(TYPES),
  ...RECORDS.map((row) => [new Date(row.Date!), row.Customer!, row.Postcode!, row.Total]),
];

const workbook = async (...sheets: WriteSheet[]) => fileOf(await writeXlsx({ sheets }), 'book.xlsx');

async function parquetFile() {
  const path = scratchPath('sales.parquet');
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (FROM read_csv(${literal(fileOf(CLEAN))})) TO ${literal(path)}`);
  return path;
}

describe('a file as people save it gives the clean table', () => {
  const saved: Record<string, () => string | Promise<string>> = {
    'commas and quotes': () => fileOf(CLEAN.replace(/[^;\n]+/g, '"$&"').replaceAll(';', ',')),
    'tabs in UTF-16': () => fileOf(iconv.encode(CLEAN.replaceAll(';', '\t'), 'utf16')),
    'Windows-1252 with CRLF': () => fileOf(iconv.encode(CLEAN.replaceAll('\n', '\r\n'), 'cp1252')),
    'a byte-order mark, sep= and bare CR': () => fileOf(`\uFEFFsep=;\n${CLEAN}`.replaceAll('\n', '\r')),
    'a title, notes and empty rows': () =>
      fileOf(`Sales report\nShop: 12\n\n${HEADER}\n\n${BODY}\n;;;\n\nExported by the till\n`),
    'a table at B2': () => fileOf(`;;;;\n${CLEAN.replace(/^(?=.)/gm, ';')}`),
    'a total row': () => fileOf(`${CLEAN}Total;;;1259.25\n`),
    'German numbers and days': () =>
      fileOf(
        CLEAN.replace(/(\d+)\.(\d\d)$/gm, '$1,$2 €')
          .replace('1250', '1.250')
          .replace(/(\d{4})-(\d\d)-(\d\d)/g, '$3.$2.$1'),
      ),
    'American accounts': () =>
      fileOf(
        CLEAN.replace('1250.75', '$1,250.75')
          .replace('-8.50', '($8.50)')
          .replace(/(\d{4})-(\d\d)-(\d\d)/g, '$2/$3/$1'),
      ),
    'serial and named days': () => fileOf(CLEAN.replace('2026-01-14', '46036').replace('2026-02-03', '3 Feb 2026')),
    'JSON Lines': () => fileOf(RECORDS.map((record) => JSON.stringify(record)).join('\n'), 'sales.jsonl'),
    'a JSON array': () => fileOf(JSON.stringify({ data: RECORDS }, null, 2), 'sales.json'),
    Parquet: parquetFile,
    'a workbook with a page of notes': () =>
      workbook(
        { name: 'Read me', rows: [['These are the sales of the first quarter.']] },
        { name: 'Sales', rows: [['Sales'], [], ...SHEET] },
      ),
  };
  test.each(Object.keys(saved))('%s', async (name) => {
    const path = await saved[name]!();
    const before = readFileSync(path);
    const { lines, types, questions, doubts } = await imported(path);
    expect({ lines, types, questions, doubts }).toEqual({ lines: LINES, types: TYPES, questions: [], doubts: [] });
    expect(readFileSync(path)).toEqual(before);
  });
});

test('the whole column decides its type, in a file large enough for the fast reader', async () => {
  const rows = Array.from(
    { length: 40_000 },
    (_, at) => `${at + 1},${at === 23_456 ? '0123' : 5000 + at},"two\nlines",${at === 31_000 ? 'Closed' : '1.10'}`,
  );
  const { types, receipt } = await imported(fileOf(`Row,Member,Note,Takings\n${rows.join('\n')}`));
  expect(types).toMatchObject({ Member: 'text', Takings: 'decimal' });
  expect(receipt.tables[0]).toMatchObject({
    rows: 40_000,
    misfits: [{ column: 'Takings', count: 1, examples: ['Closed'] }],
  });
  expect(receipt.tables[0]!.totals).toContainEqual({ column: 'Takings', sum: 43_998.9, currency: null });
});

test('codes stay text, markers are missing, and blank or repeated headers get names', async () => {
  const { lines, types, doubts } = await imported(
    csv(`SKU,Phone,Order ID,Id,Units,Units,
         1E5,+441234567890,12345678901234567890,5.12346E+12,-,1,a
         12,01234567890,12345678901234567891,5.12346E+12,3,n/a,b`),
  );
  expect(lines).toEqual([
    '1E5|+441234567890|12345678901234567890|5.12346E+12||1|a',
    '12|01234567890|12345678901234567891|5.12346E+12|3||b',
  ]);
  expect(types).toMatchObject({ Units: 'integer', 'Units 2': 'integer', 'Column G': 'text' });
  expect(doubts).toEqual([expect.stringContaining('cut the long numbers in Id')]);
});

test('what the file cannot settle is asked, and the answer is used', async () => {
  const path = csv('Date;Units\n03/04/2026;1,234\n05/04/2026;2,500');
  expect((await imported(path)).questions).toMatchObject([
    { about: 'dateOrder', columns: ['Date'] },
    { about: 'decimalMark', columns: ['Units'] },
  ]);
  const { lines, questions } = await imported(path, { dateOrder: 'month-first', decimalMark: 'point' });
  expect({ lines, questions }).toEqual({ lines: ['2026-03-04|1234', '2026-05-04|2500'], questions: [] });
});

test.each([
  ['small', 0],
  ['too large to read whole', 31_000_000],
])('a workbook that is %s keeps what its formats mean', async (_, padding) => {
  const columns = [
    { header: 'Branch', key: 'branch', numFmt: '00000' },
    { header: 'Share', key: 'share', numFmt: '0%' },
    { header: 'Taken', key: 'taken', numFmt: '"£"#,##0.00' },
  ];
  const data = Array.from({ length: 3000 }, (_, branch) => ({ branch, share: 0.15, taken: 0.1 + 0.2 }));
  const parts = unzipSync(await writeXlsx({ sheets: [{ name: 'Sales', columns, data }] }));
  const bytes = zipSync({ ...parts, 'xl/media/photo.bin': new Uint8Array(padding) }, { level: 0 });
  const { lines, roles, receipt } = await imported(fileOf(bytes, 'book.xlsx'));
  expect(lines.at(-1)).toBe('02999|0.15|0.3');
  expect(roles).toMatchObject({ Share: 'rate', Taken: 'amount' });
  expect(receipt.tables[0]!.totals).toEqual([{ column: 'Taken', sum: 900, currency: 'GBP' }]);
});

test('sheets with the same columns are stacked under their names, without copies', async () => {
  const { column, receipt } = await imported(
    await workbook(
      { name: 'North', rows: SHEET.slice(0, 3) },
      { name: 'South', rows: [SHEET[0]!, SHEET[3]!] },
      { name: 'North (2)', rows: SHEET.slice(0, 3) },
    ),
  );
  expect(column('Sheet')).toEqual(['North', 'North', 'South']);
  expect(receipt.setAside).toMatchObject([{ rows: 2, reason: expect.stringContaining('A copy') }]);
});

describe('a refusal names the cause', () => {
  const OLD_CONTAINER = Buffer.from('d0cf11e0a1b11ae1', 'hex');
  function pastSizeLimit() {
    const path = fileOf(CLEAN);
    truncateSync(path, 1_000_000_001);
    return path;
  }
  function pastUnpackedLimit() {
    const bytes = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(1) }, { level: 0 }));
    bytes.writeUInt32LE(2_000_000_000, bytes.indexOf('PK\x01\x02') + 24);
    return fileOf(bytes, 'book.xlsx');
  }
  test.each([
    ['old .xls workbook', () => fileOf(OLD_CONTAINER, 'book.xls')],
    ['protected by a password', () => fileOf(OLD_CONTAINER, 'book.xlsx')],
    ['is empty', () => fileOf('')],
    ['no rows of data', () => fileOf(HEADER)],
    ['row 2 is never closed', () => csv('Item,Units\n"Mug,2\nTea,3')],
    ['Row 3 of sales.csv has more values', () => csv('Item,Units,Total\nMug,2,5.00\nTea, green,3,6.00\nPot,1,9.00')],
    ['Line 2 of sales.jsonl', () => fileOf('{"a": 1}\n{"a": }', 'sales.jsonl')],
    ['more than 1,000 columns', () => fileOf(`${Array(1001).fill('a')}\n${Array(1001).fill(1)}`)],
    ['the limit is 1,000 MB', pastSizeLimit],
    ['unpacks to 2,000 MB', pastUnpackedLimit],
  ])('%s', (message, make) => expect(imported(make())).rejects.toThrow(message));
});
