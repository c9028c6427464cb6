import type { Answer } from '../../shared/answer.ts';
import { formatCell } from '../../shared/format-cell.ts';

const MOST_ROWS = 50;
const WIDEST_CELL = 40;

/** Cells and model output are text: a control character in one must not reach the terminal as a command. */
export const printable = (text: string): string => text.replace(/(?!\n)\p{Cc}/gu, ' ');

function table({ columnInfo, rows, rowCount, currency }: Answer): string[] {
  const cut = (text: string) =>
    (text.length > WIDEST_CELL ? `${text.slice(0, WIDEST_CELL - 1)}…` : text).replaceAll('\n', ' ');
  const cells = rows
    .slice(0, MOST_ROWS)
    .map((row) => row.map((cell, index) => cut(formatCell(cell, columnInfo[index]!, currency))));
  const lines = [columnInfo.map(({ label }) => cut(label)), ...cells];
  const widths = columnInfo.map((_, index) => Math.max(...lines.map((line) => line[index]!.length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '─'.repeat(width)),
  );
  const aligned = (text: string, index: number) =>
    columnInfo[index]!.format === 'plain' ? text.padEnd(widths[index]!) : text.padStart(widths[index]!);
  const more =
    rows.length > MOST_ROWS
      ? [`… ${rowCount === null ? 'many' : rowCount - MOST_ROWS} more rows. "shoptalk sql --csv" prints them all.`]
      : [];
  return ['', ...lines.map((line) => line.map(aligned).join('  ').trimEnd()), ...more, ''];
}

/** An answer for a terminal. */
export function answerText(answer: Answer): string {
  const notes = answer.notes.filter(
    ({ message }) => !answer.text.toLowerCase().includes(message.slice(0, -1).toLowerCase()),
  );
  return printable(
    [
      answer.text,
      ...(answer.rows.length > 1 || answer.columns.length > 2 ? table(answer) : []),
      ...answer.insights,
      ...notes.map(({ level, message }) => `${level === 'doubt' ? 'Check this' : 'Note'}: ${message}`),
      ...(answer.counted ? [`Counted: ${answer.counted}`] : []),
      ...(answer.sql ? [`SQL: ${answer.sql}`] : []),
    ].join('\n'),
  );
}

export function printAnswer(answer: Answer, asJson: boolean | undefined): void {
  console.log(asJson ? JSON.stringify(answer) : answerText(answer));
}

export const exitCodeOf = ({ kind }: Answer): number => Number(kind === 'refused' || kind === 'error');
