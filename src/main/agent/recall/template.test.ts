import { describe, expect, test } from 'vitest';
import { bindQuery, isInstanceOf, readValues } from './bind.ts';
import { makeTemplate, moveDates } from './template.ts';

const table = (name, columns) => ({
  name,
  path: [name],
  columns: Object.entries(columns).map(([column, type]) => ({ name: column, type, sensitive: column === 'password' })),
});
const catalog = {
  dialect: 'sqlite',
  tables: [
    table('sales', {
      id: 'integer',
      client_id: 'integer',
      day: 'date',
      at: 'integer',
      state: 'text',
      net: 'float',
      paid_on: 'date',
    }),
    table('clients', { id: 'integer', name: 'text', town: 'text', zip: 'text', password: 'text' }),
  ],
};
const MARCH = new Date('2026-03-15T12:00');
const JULY = new Date('2026-07-04T12:00');

const contextOn = (today, dialect = 'sqlite') => ({
  today,
  source: { info: { dialect }, values: async () => [], catalog: async () => catalog, probe: async () => [] },
});

async function rebound(question, sql, typed, today = MARCH, dialect = 'sqlite') {
  const template = makeTemplate(question, sql, { ...catalog, dialect }, MARCH);
  const context = contextOn(today, dialect);
  const bound = bindQuery(template, await readValues(template, typed, context), context);
  expect(isInstanceOf(template, bound, context)).toBe(true);
  return bound;
}

describe('literals become parameters', () => {
  test.each([
    ['Net of sale 12?', 'SELECT net FROM sales WHERE id = 12', 'Net of sale {sale_id}?', ['integer']],
    ['Sales over 1,000.50', 'SELECT * FROM sales WHERE net > 1000.5', 'Sales over {net}', ['number']],
    [
      'Top five in new york',
      "SELECT name FROM clients c WHERE c.town = 'New York' LIMIT 5",
      'Top {count} in {town}',
      ['integer', 'text'],
    ],
    ['Clients in 00123', "SELECT name FROM clients WHERE zip = '00123'", 'Clients in {zip}', ['text']],
    [
      'Clients in Ayr or Ely',
      "SELECT name FROM clients WHERE town IN ('Ayr', 'Ely')",
      'Clients in {town} or {town_2}',
      ['text', 'text'],
    ],
    [
      'Sales between 5 and 9',
      'SELECT id FROM sales WHERE net BETWEEN 5 AND 9',
      'Sales between {net} and {net_2}',
      ['number', 'number'],
    ],
    ['😀 sale 7', "SELECT '😀', net FROM sales WHERE id = 7", '😀 sale {sale_id}', ['integer']],
    ['Net of sale 2001', 'SELECT net FROM sales WHERE id = 2001', 'Net of sale {sale_id}', ['integer']],
    ['Sales in 2025', "SELECT id FROM sales WHERE strftime('%Y', day) = '2025'", 'Sales in {period}', ['period']],
  ])('%s', (question, sql, wording, types) => {
    const { wordings, parameters } = makeTemplate(question, sql, catalog, MARCH);
    expect([wordings[0], parameters.map(({ type }) => type)]).toEqual([wording, types]);
  });

  test.each([
    ['a value that the question does not give', 'All sales', "SELECT id FROM sales WHERE state <> 'void' LIMIT 10"],
    ['a value in two roles', 'Top 5 sales', 'SELECT id FROM sales WHERE client_id = 5 LIMIT 5'],
    ['a value that also names a column', 'When were paid sales', "SELECT paid_on FROM sales WHERE state = 'paid'"],
    ['a sensitive value', 'Who uses hunter2', "SELECT name FROM clients WHERE password = 'hunter2'"],
    ['a value in arithmetic', 'Sales over 5 thousand', 'SELECT id FROM sales WHERE net > 5 * 1000'],
    [
      'a query that reads the clock itself',
      'Sales in the last 30 days',
      "SELECT id FROM sales WHERE julianday('now') - julianday(day) < 30",
    ],
  ])('but not %s', (_, question, sql) => {
    expect(makeTemplate(question, sql, catalog, MARCH)).toEqual({ wordings: [question], parameters: [], query: [sql] });
  });

  test('an equal number elsewhere is left alone', async () => {
    expect(await rebound('Net of sale 2', 'SELECT round(net, 2) FROM sales WHERE id = 2', { sale_id: '9' })).toBe(
      'SELECT round(net, 2) FROM sales WHERE id = 9',
    );
  });

  test('an alias does not keep the old value', async () => {
    const sql = "SELECT count(*) AS open_count FROM sales WHERE state = 'open' ORDER BY open_count";
    expect(await rebound('How many are open', sql, { state: 'void' })).toBe(
      `SELECT count(*) AS "count_found" FROM sales WHERE state = 'void' ORDER BY "count_found"`,
    );
  });
});

describe('values stay values', () => {
  const sql = "SELECT id FROM clients WHERE name = 'Ann'";

  test('quotes and backslashes', async () => {
    expect(await rebound('Find Ann', sql, { client_name: "O'Neil" })).toBe(
      "SELECT id FROM clients WHERE name = 'O''Neil'",
    );
    expect(await rebound('Find Ann', sql, { client_name: 'a\\' }, MARCH, 'mysql')).toBe(
      "SELECT id FROM clients WHERE name = 'a\\\\'",
    );
  });

  test('wildcards in a LIKE', async () => {
    expect(
      await rebound('Names with ann', "SELECT id FROM clients WHERE lower(name) LIKE '%ann%'", {
        client_name: '50%_A',
      }),
    ).toBe("SELECT id FROM clients WHERE lower(name) LIKE '%50!%!_a%' ESCAPE '!'");
  });

  test.each(['1 OR 1=1', '1.5', '-1', '', '1,00'])('%j is no whole number', async (typed) => {
    await expect(rebound('Sale 4', 'SELECT net FROM sales WHERE id = 4', { sale_id: typed })).rejects.toThrow(
      'sale_id must be',
    );
  });

  test('a longer query is no instance', () => {
    const template = makeTemplate('Find Ann', sql, catalog, MARCH);
    expect(isInstanceOf(template, `${sql} OR name <> 'Ann'`, contextOn(MARCH))).toBe(false);
  });
});

describe('relative dates stay relative', () => {
  const where = (filter) => `SELECT sum(net) FROM sales WHERE ${filter}`;

  test.each([
    ['last month', "day >= '2026-02-01' AND day < '2026-03-01'", "day >= '2026-06-01' AND day < '2026-07-01'"],
    [
      'last month',
      "day BETWEEN '2026-02-01' AND '2026-02-28 23:59:59'",
      "day BETWEEN '2026-06-01' AND '2026-06-30 23:59:59'",
    ],
    ['last month', "strftime('%Y-%m', day) = '2026-02'", "strftime('%Y-%m', day) = '2026-06'"],
    ['last month', "day LIKE '2026-02-%'", "day LIKE '2026-06-%'"],
    ['last month', 'year(day) = 2026 AND month(day) = 2', 'year(day) = 2026 AND month(day) = 06'],
    ['yesterday', "date(day) = '2026-03-14'", "date(day) = '2026-07-03'"],
    ['yesterday', 'at >= 1773446400 AND at < 1773532800', 'at >= 1783036800 AND at < 1783123200'],
    ['last 7 days', "day > DATE '2026-03-08'", "day > DATE '2026-06-27'"],
  ])('%s as %s', async (period, saved, later) => {
    expect(await rebound(`Sales ${period}`, where(saved), { period }, JULY)).toBe(where(later));
    expect(moveDates(`Sales ${period}`, where(saved), 'sqlite', MARCH, JULY)).toBe(where(later));
  });

  test('two periods that meet', () => {
    const sql = (a, b, c) =>
      `SELECT sum(day >= '${b}' AND day < '${c}'), sum(day >= '${a}' AND day < '${b}') FROM sales`;
    expect(
      moveDates(
        'Sales this month and last month',
        sql('2026-02-01', '2026-03-01', '2026-04-01'),
        'sqlite',
        MARCH,
        JULY,
      ),
    ).toBe(sql('2026-06-01', '2026-07-01', '2026-08-01'));
  });

  test.each([
    ['Sales this month', "day >= '2026-03-01'", 'last month'],
    ['Sales last month', "strftime('%Y-%m', day) = '2026-02'", 'last week'],
    ['Sales last month', "day >= '2026-02-01' AND day < '2026-03-01'", 'since March'],
    ['Sales before 2026', "day < '2026-01-01'", '2025'],
    ['Sales yesterday', "day = '2026-03-14'", '03/04/2026'],
  ])('"%s" as %s cannot take %s', async (question, filter, period) => {
    await expect(rebound(question, where(filter), { period })).rejects.toThrow('period must be');
  });

  test.each([
    ['Sales last month', "day >= '2026-02-15'"],
    ['Sales last month', "strftime('%m', day) = '02'"],
    ['Sales older than 30 days', "day < '2026-02-13'"],
  ])('"%s" as %s is not saved, since it would go stale', (question, filter) => {
    expect(() => makeTemplate(question, where(filter), catalog, MARCH)).toThrow('would go out of date');
  });
});
