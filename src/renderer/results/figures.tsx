import type { Answer } from '../../shared/answer.ts';
import { formatCell } from '../../shared/format-cell.ts';

const MAX_FIGURES = 4;
const MAX_CHARACTERS = 32;

/** One row of a few short values reads better large than in a grid. */
export function fitsAsFigures({ rows, truncated }: Answer): boolean {
  const [row, more] = rows;
  if (!row || more || truncated || row.length > MAX_FIGURES) return false;
  return row.every((cell) => String(cell).length <= MAX_CHARACTERS);
}

/** Under a title, a lone figure needs no label. */
export function Figures({ answer: { columnInfo, rows, currency }, titled }: { answer: Answer; titled?: boolean }) {
  return (
    <dl className="result-figures">
      {columnInfo.map((column, index) => {
        const cell = rows[0]?.[index] ?? null;
        return (
          <div key={index}>
            <dt className={titled && columnInfo.length === 1 ? 'visually-hidden' : undefined}>{column.label}</dt>
            <dd className={cell === null ? 'muted' : undefined} data-type={column.type}>
              {cell === null ? 'No value' : formatCell(cell, column, currency) || '(empty)'}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
