import type { Answer } from '../../shared/answer.ts';
import type { Context } from './context.ts';

/** Runs a query exactly as given, checks it and presents it. Throws what the source throws. */
export async function answerQuery(sql: string, { source, signal, trace, knowledge }: Context): Promise<Answer> {
  const { id, columns, ...result } = await trace.step('run', () => source.run(sql, { signal }));
  return trace.answer({
    ...result,
    kind: 'data',
    text: `${result.rowCount ?? 'Many'} rows.`,
    sql,
    resultId: id,
    currency: knowledge.currency,
    columns: columns.map(({ name }) => name),
    columnInfo: columns.map(({ name, type }) => ({
      label: name,
      type,
      format: ['integer', 'decimal', 'float'].includes(type) ? 'number' : 'plain',
      additive: true,
      sensitive: false,
    })),
  });
}
