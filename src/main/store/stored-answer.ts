import type { Answer } from '../../shared/answer.ts';
import type { Catalog, Column } from '../../shared/catalog.ts';
import type { Cell } from '../../shared/cells.ts';

const MAX_ROWS = 1000;
const MAX_ROW_CHARACTERS = 64_000;

/** What may be kept of an answer: its first rows, nothing from a sensitive column, and no handle, which expires. */
export function storedAnswer(live: Answer): Answer {
  const answer = live.columnInfo.some(({ sensitive }) => sensitive) ? withoutSensitiveColumns(live) : live;
  const rows = firstRows(answer.rows);
  const isCut = rows.length < answer.rows.length;
  // A chart of some of the rows would pass for a chart of them all.
  return { ...answer, rows, resultId: null, truncated: answer.truncated || isCut, chart: isCut ? null : answer.chart };
}

function firstRows(rows: Cell[][]): Cell[][] {
  let characters = 0;
  const end = rows.findIndex(
    (row, index) => index === MAX_ROWS || (characters += JSON.stringify(row).length) > MAX_ROW_CHARACTERS,
  );
  return end < 0 ? rows : rows.slice(0, end);
}

/** Everything that was worded from the rows goes too, since any of it may quote them. */
function withoutSensitiveColumns(answer: Answer): Answer {
  const isKept = (_: unknown, column: number) => !answer.columnInfo[column]?.sensitive;
  const names = answer.columns.filter((name, column) => !isKept(name, column)).join(', ');
  return {
    ...withoutWorkings(answer),
    text: `Sensitive values (${names}) are never saved. Refresh to see them.`,
    columns: answer.columns.filter(isKept),
    columnInfo: answer.columnInfo.filter(isKept),
    rows: answer.columns.some(isKept) ? answer.rows.map((row) => row.filter(isKept)) : [],
    notes: answer.notes
      .filter(({ level }) => level === 'doubt')
      .map((note) => ({ ...note, message: 'This answer was in doubt.' }))
      .slice(0, 1),
    chart: null,
    choices: [],
    followUps: [],
    insights: [],
  };
}

function withoutWorkings(answer: Answer): Answer {
  return { ...answer, steps: answer.steps.map(({ name, ms }) => ({ name, ms })), prompt: null, replies: [] };
}

/** An engine's error can quote the cell that it failed on, and a second try repeats that error in its prompt. */
export function withoutSensitiveErrors(answer: Answer, typed: string, { tables }: Catalog): Answer {
  const queries = [typed, answer.sql, ...answer.replies].join('\n').toLowerCase();
  const isNamed = ({ name, sensitive }: Column) => sensitive && queries.includes(name.toLowerCase());
  if (!tables.some(({ columns }) => columns.some(isNamed))) return answer;
  if (answer.kind === 'data') return withoutWorkings(answer);
  const text = 'The query failed. The reason is not saved, because it may quote a sensitive value.';
  return { ...withoutWorkings(answer), text, notes: [] };
}
