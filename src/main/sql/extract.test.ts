import { expect, test } from 'vitest';
import { extractSql, holdsWholeSql, isWrite } from './extract.ts';

const SQL = 'SELECT name FROM plants';

test.each([
  ['a fence', `\`\`\`sql\n${SQL};\n\`\`\``],
  ['prose around it', `Sure! Here is the query:\n\n${SQL}\n\nThis query lists the names.`],
  ['a JSON wrapper', JSON.stringify({ sql: SQL, reason: 'select the names' })],
  ['thinking', `<think>SELECT 1 would be wrong</think>\n${SQL}`],
  ['a second statement', `${SQL}; DROP TABLE plants;`],
  ['backticks in a sentence', `You can use \`${SQL}\` for that.`],
])('the query is found despite %s', (_noise, reply) => {
  expect(extractSql(reply)).toBe(SQL);
});

test.each([
  'WITH tall AS (SELECT * FROM plants)\n\nSELECT * FROM tall',
  "SELECT replace(name, 'a', 'b'), update_date FROM plants",
  "SELECT * FROM plants WHERE note = 'sun; shade'",
])('a valid query is kept whole: %s', (sql) => {
  expect(extractSql(`${sql};`)).toBe(sql);
  expect(isWrite(sql)).toBe(false);
});

test('a reply is whole only once its statement has ended', () => {
  expect(holdsWholeSql("SELECT * FROM plants WHERE note = 'sun;")).toBe(false);
  expect(holdsWholeSql(`${SQL};`)).toBe(true);
  expect(extractSql('I cannot select the best option.')).toBeUndefined();
});
