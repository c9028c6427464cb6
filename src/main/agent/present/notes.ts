import type { Note } from '../../../shared/answer.ts';
import type { Result } from '../../sources/source.ts';
import { doubtOf, type Finding } from '../../sql/check/finding.ts';
import { spokenField } from '../../sql/fields.ts';
import { fieldsRead, sqlOf, type Query, type Scope } from '../../sql/scope.ts';
import { bare, expression, limitOf, selected } from '../../sql/tree.ts';
import { listed } from '../../sql/words.ts';
import type { Probe } from '../review/probe.ts';

const MOST_TIES = 5;
const WORTH_SAYING = 0.3;

/** Findings are shown only where together they amount to doubt, the weightiest first. */
export function doubtNotes(findings: Finding[]): Note[] {
  const shown =
    doubtOf(findings) < 1
      ? []
      : findings
          .toSorted((a, b) => b.weight - a.weight)
          .filter(({ weight }, index) => !index || weight >= WORTH_SAYING);
  return shown.map(({ code, message }) => ({ code, message, level: 'doubt' }));
}

/** Imported cells that did not fit their column are missing from whatever reads it. */
export function misfitNotes(query: Query): Note[] {
  const fields = new Map(
    fieldsRead(query).flatMap((field) => (field.column.misfits?.count ? [[field.column, field] as const] : [])),
  );
  return [...fields.values()].map((field) => {
    const { count, examples } = field.column.misfits!;
    const cells = `${count} ${count === 1 ? 'cell' : 'cells'} of ${spokenField(field)}`;
    return {
      code: 'cells-left-out',
      message: `Leaves out ${cells} that did not fit the column, such as “${examples[0]}”.`,
      level: 'info',
    };
  });
}

/** The rows that LIMIT cut off although they rank the same as the last one shown. */
export async function tieNotes(query: Query, { select }: Scope, { rows }: Result, probe: Probe): Promise<Note[]> {
  const limit = limitOf(select);
  const order = select.order_by?.expressions ?? [];
  if (!limit || limit > 100 || rows.length < limit || order.length !== 1 || select.offset) return [];
  const wider = { this: expression(String(limit + MOST_TIES + 1), query.catalog.dialect) };
  const expressions = [...select.expressions, bare(selected(select, order[0]!.this))];
  const ranked = await probe(
    sqlOf(query, {
      select: {
        ...select,
        expressions,
        limit: select.limit && { ...select.limit, ...wider },
        top: select.top && { ...select.top, ...wider },
      },
    }),
  );
  const last = ranked?.[limit - 1]?.at(-1);
  const shown = new Set(rows.map((row) => JSON.stringify(row)));
  const tied = (ranked ?? []).filter((row) => row.at(-1) === last && !shown.has(JSON.stringify(row.slice(0, -1))));
  const names = tied.map(
    (row) =>
      row
        .slice(0, -1)
        .filter((cell) => typeof cell === 'string')
        .slice(0, 2)
        .join(' ') || String(row[0]),
  );
  if (!names.length) return [];
  return [
    {
      code: 'tie',
      message: `Tied for the last place shown: ${listed(names.length > MOST_TIES ? [...names.slice(0, MOST_TIES), 'others'] : names)}.`,
      level: 'info',
    },
  ];
}
