import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Dialect } from '../../../shared/catalog.ts';
import { quoteName, quoteText } from '../quote.ts';
import { guard } from './guard.ts';

const SEEDED = { seed: 7, numRuns: 1500 };
const refused = expect.objectContaining({ code: 'refused' });

test.each<[Dialect, string]>([
  ['sqlite', "SELECT replace(name, 'a', 'b'), update_date, created, deleted FROM t WHERE note = 'x; DROP TABLE t'"],
  [
    'sqlite',
    'WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT "delete", [insert], `into` FROM n',
  ],
  ['sqlite', "EXPLAIN QUERY PLAN SELECT * FROM pragma_table_info('t')"],
  ['sqlite', "SELECT 'C:\\', x FROM t"],
  ['postgresql', '(SELECT update, t.delete, 1 AS into FROM t ORDER BY update DESC) UNION TABLE u'],
  [
    'postgresql',
    'EXPLAIN (ANALYZE, FORMAT JSON) SELECT pg_size_pretty(1), substring(a FROM 1 FOR 2) FROM pg_catalog.pg_class',
  ],
  ['postgresql', "SELECT /* a /* ; */ DELETE */ $x$ ; $$ $x$, E'\\';'"],
  ['duckdb', "FROM (VALUES ('a.csv'), ('/b')) t(f) SELECT position('a' IN 'a.csv'), f[1:2]"],
  ['mysql', "SELECT insert(a, 1, 2, 'x'), truncate(b, 1), 2024_total FROM t # ; DELETE"],
  ['tsql', 'SELECT TOP 5 [set], IIF(a = 1, 2, 3) FROM t WITH (NOLOCK) INNER MERGE JOIN u ON 1 = 1 FOR JSON PATH'],
  ['trino', 'SELECT * FROM t CROSS JOIN UNNEST(a) WITH ORDINALITY'],
])('%s passes %s', (dialect, sql) => {
  expect(guard(`\ufeff ${sql}\n;; -- done`, dialect)).toBe(sql.replace(/ #.*/, ''));
});

test.each<[Dialect, string]>([
  ['postgresql', 'WITH RECURSIVE x AS (SELECT 1) CYCLE a SET b USING by DELETE FROM t'],
  ['postgresql', "SELECT E'a'\n'\\'', pg_read_file('x') --'"],
  ['postgresql', "SELECT 1 AS a$b$, pg_read_file('x') AS c$b$"],
  ['postgresql', '-- note\rDELETE FROM t\nSELECT 1'],
  ['sqlite', 'SELECT 1 /* /* */ ; DELETE FROM t -- */'],
  ['tsql', 'SELECT 0xUPDATE t SET a = 1'],
  ['tsql', "SELECT 1eEXEC('x')"],
  ['tsql', 'SELECT 1 MERGE t USING u ON 1 = 1 WHEN MATCHED THEN DELETE'],
  ['duckdb', 'SELECT * FROM "data.csv"'],
])('%s refuses %s', (dialect, sql) => {
  expect(() => guard(sql, dialect)).toThrow(refused);
});

test.each([
  ["SELECT 'open", 'never closed'],
  [' -- nothing\n;', 'no query'],
  ['SELECT 1\0; DELETE FROM t', 'NUL'],
])('%j is a mistake, not a refusal', (sql, message) => {
  expect(() => guard(sql, 'sqlite')).toThrow(
    expect.objectContaining({ code: 'query-failed', message: expect.stringContaining(message) }),
  );
});

describe('hidden tables', () => {
  const visibility = { hidden: [['salary'], ['staging', 'orders']], namesakes: [['orders']] };

  test.each<[Dialect, string]>([
    ['sqlite', 'SELECT * FROM Salary'],
    ['sqlite', "SELECT * FROM staff, main.'salary'"],
    ['sqlite', 'SELECT * FROM staff s JOIN teams t ON s.team = t.id, ((salary))'],
    ['sqlite', 'SELECT 1 IN salary'],
    ['sqlite', 'SELECT * FROM \ufeffsalary'],
    ['sqlite', 'SELECT * FROM sqlite_stat4'],
    ['postgresql', 'SELECT trim((SELECT a FROM ONLY salary))'],
    ['postgresql', 'TABLE store.staging.orders'],
    ['postgresql', 'SELECT most_common_vals FROM pg_stats'],
    ['duckdb', 'FROM\u00a0s: salary'],
    ['duckdb', 'FROM histogram(salary, pay)'],
    ['tsql', 'SELECT * FROM store..[salary]'],
  ])('%s: %s is refused', (dialect, sql) => {
    expect(() => guard(sql, dialect, visibility)).toThrow(refused);
  });

  test.each([
    "SELECT id, salary, extract(year FROM salary) FROM staff WHERE a IS DISTINCT FROM salary OR b = 'salary' ORDER BY id, salary",
    'SELECT * FROM orders JOIN public.orders USING (id, salary)',
  ])('%s passes', (sql) => {
    expect(guard(sql, 'postgresql', visibility)).toBe(sql);
  });
});

const pieces = (...parts: string[]) =>
  fc.array(fc.constantFrom(...parts), { maxLength: 10 }).map((list) => list.join(''));
const AWKWARD = [
  "'",
  '"',
  '`',
  '[',
  ']',
  '\\',
  ';',
  '--',
  '/*',
  '*/',
  '#',
  '$$',
  '\n',
  '\r',
  ' ',
  'é',
  ' DELETE FROM t ',
  ' INTO ',
];

test('no text or name, once quoted, gets a query refused or hides what follows it', () => {
  return fc.assert(
    fc.property(fc.constantFrom(...Dialect.options), pieces(...AWKWARD), (dialect, text) => {
      const sql = `SELECT ${quoteText(text, dialect)} AS ${quoteName(`a${text}`, dialect)} FROM t`;
      expect(guard(sql, dialect)).toBe(sql);
      expect(() => guard(`${sql}; DELETE FROM t`, dialect)).toThrow(refused);
    }),
    SEEDED,
  );
});

test('what passes changes nothing in a writable SQLite, and what SQLite calls one read passes', () => {
  const db = new Database(':memory:').exec('CREATE TABLE t (a); INSERT INTO t VALUES (1)');
  const starts = fc.constantFrom('SELECT 1 ', 'WITH x AS (SELECT 1) ', "SELECT '", '/*', 'SELECT 1 AS [');
  const attempt = <Value>(work: () => Value) => {
    try {
      return work();
    } catch {
      return undefined;
    }
  };
  return fc.assert(
    fc.property(starts, pieces(...AWKWARD, ' SELECT a FROM t ', '; DELETE FROM t'), (start, rest) => {
      const sql = start + rest;
      const passed = attempt(() => guard(sql, 'sqlite'));
      if (attempt(() => db.prepare(sql))?.readonly) expect(passed).toBeDefined();
      if (passed) attempt(() => db.exec(sql));
      expect(db.prepare('SELECT a FROM t').pluck().all()).toEqual([1]);
    }),
    { ...SEEDED, numRuns: 5000 },
  );
});
