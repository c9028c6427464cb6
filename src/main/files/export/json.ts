import { uniqueNames } from '../unique-names.ts';
import type { ResultRows } from './rows.ts';

/** An array with one object a line. Numbers too long for a double stay strings, so that no reader rounds them. */
export async function* jsonChunks({ columns, batches }: ResultRows): AsyncGenerator<string> {
  const keys = uniqueNames(columns.map(({ name }) => name)).map((name) => `${JSON.stringify(name)}:`);
  let separator = '\n';
  yield '[';
  for await (const rows of batches) {
    let text = '';
    for (const row of rows) {
      text += `${separator}{${row.map((cell, index) => keys[index] + JSON.stringify(cell)).join(',')}}`;
      separator = ',\n';
    }
    yield text;
  }
  yield '\n]\n';
}
