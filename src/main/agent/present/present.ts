import type { Answer, Note } from '../../../shared/answer.ts';
import { Describer } from '../../sql/describe.ts';
import { tableKey } from '../../sql/fields.ts';
import { fieldsRead, referencesIn, tablesRead, topScope, type Query, type Scope } from '../../sql/scope.ts';
import { aggregatesIn, as } from '../../sql/tree.ts';
import { capitalised, listed } from '../../sql/words.ts';
import type { Context } from '../context.ts';
import { tradeOf } from '../ground/trade.ts';
import { isEmpty, type Attempt } from '../review/attempt.ts';
import { probeOf } from '../review/probe.ts';
import { followUps } from '../suggest/follow-ups.ts';
import { chooseChart } from './chart.ts';
import { columnInfoOf } from './columns.ts';
import { explainEmptiness } from './emptiness.ts';
import { doubtNotes, misfitNotes, tieNotes } from './notes.ts';
import { sentenceOf } from './sentence.ts';

/** What a total of sales does not take off, where the source records it. */
function notSubtracted(query: Query, scope: Scope): string {
  const { orders, orderAmount, lineAmount } = tradeOf(query.catalog);
  const summed = aggregatesIn(scope.select.expressions)
    .flatMap((node) => referencesIn(scope, as(node, 'sum')?.this))
    .map(({ column }) => column);
  const isSales = [orderAmount, lineAmount].some((amount) =>
    amount?.fields.slice(0, 2).every(({ column }) => summed.includes(column)),
  );
  if (!isSales) return '';
  const refunds = query.catalog.tables.find((table) => /\b(?:refund|return)\b/.test(tableKey(table)));
  const status = orders?.columns.find(({ profile }) =>
    profile?.samples.some((sample) => /^(?:cancel+ed|void(?:ed)?)$/i.test(String(sample))),
  );
  const hasCancelled = status && !fieldsRead(query).some(({ column }) => column === status);
  return (
    (refunds && !tablesRead(query).includes(refunds) ? ', refunds not subtracted' : '') +
    (hasCancelled ? ', cancelled ones included' : '')
  );
}

/** All that is shown for a query that ran. */
export async function present(
  { sql, query, result, mends, findings }: Attempt,
  context: Context,
  more: Note[] = [],
): Promise<Pick<Answer, 'kind' | 'text'> & Partial<Answer>> {
  const catalog = query?.catalog ?? (await context.source.catalog(0));
  const { currency } = context.knowledge;
  const scope = query && topScope(query);
  const describer = scope && new Describer(query, scope);
  const columnInfo = columnInfoOf(result.columns, sql, query, catalog);
  const isZero =
    result.rows.length === 1 &&
    result.rows[0]!.every((cell) => !cell) &&
    !!scope &&
    aggregatesIn(scope.select.expressions).length > 0;
  const emptiness =
    scope && (isEmpty(result) || isZero) ? await explainEmptiness(query, scope, probeOf(context)) : undefined;
  const rows = isEmpty(result) && (emptiness || !result.rows.length) ? [] : result.rows;
  const changes = [...new Set(mends.flatMap(({ said }) => said ?? []))];
  const sentence =
    (!rows.length || emptiness?.code !== 'no-match' ? emptiness?.text : undefined) ??
    (rows.length ? sentenceOf(result, columnInfo, currency, describer) : 'Nothing was found.');
  const text = changes.length ? `${sentence} I ${listed(changes)}.` : sentence;
  const isSecret = columnInfo.some(({ sensitive }) => sensitive);
  const notes: Note[] = [
    ...doubtNotes(findings),
    ...(emptiness ? [{ code: emptiness.code, message: emptiness.text, level: 'info' as const }] : []),
    ...mends.flatMap(({ code, said }) =>
      said ? { code, message: `${capitalised(said)}.`, level: 'info' as const } : [],
    ),
    ...(query ? misfitNotes(query) : []),
    ...(scope && !isSecret ? await tieNotes(query, scope, result, probeOf(context)) : []),
    ...more,
  ];
  const tables = query ? tablesRead(query).map(({ name }) => name) : [];
  if (emptiness?.code === 'outside-data') return { kind: 'cannot', text, sql, notes, tables };
  return {
    kind: 'data',
    text,
    sql,
    notes,
    tables,
    rows,
    columnInfo,
    currency: columnInfo.some(({ label }) => /^currency/i.test(label)) ? null : currency,
    columns: result.columns.map(({ name }) => name),
    truncated: result.truncated,
    rowCount: rows.length && result.rowCount,
    resultId: result.id,
    counted: describer ? capitalised(describer.whole() + notSubtracted(query, scope)) : null,
    chart: result.truncated ? null : chooseChart(columnInfo, rows),
    followUps: followUps({ sql, tables, columnInfo, rows }, catalog),
  };
}
