import type { Answer } from '../../../shared/answer.ts';
import { formatCell } from '../../../shared/format-cell.ts';
import type { Context } from '../context.ts';
import { readPeriod } from '../recall/periods.ts';
import { checkProse, writeProse } from '../tools/prose.ts';
import { coverageOf } from './coverage.ts';
import { leader, outliers, overTime, type Series } from './findings.ts';

const EXPLAINER = 'Retell these findings in two plain sentences. Use only the figures given, and guess no causes.';

/** What stands out in a whole result that has a figure for each name or period. No model is used. */
export async function findInsights(answer: Answer, context: Context): Promise<string[]> {
  const { chart, columnInfo, rows, currency } = answer;
  if (!chart || chart.kind === 'scatter' || answer.truncated) return [];
  const y = chart.y.find((index) => columnInfo[index]!.format === 'money') ?? chart.y[0]!;
  const { label, additive, format } = columnInfo[y]!;
  const mixesCurrencies = columnInfo.some(
    (info, index) => /currency/i.test(info.label) && rows.some((row) => row[index] !== rows[0]![index]),
  );
  // Several series can only be read as one where their figures add up.
  if (mixesCurrencies || (chart.series !== null && !additive)) return [];
  const groups = Map.groupBy(
    rows.filter((row) => row[y] !== null && !(chart.timeUnit && row[chart.x] === null)),
    (row) => String(row[chart.x] ?? '(blank)'),
  );
  const xInfo = columnInfo[chart.x]!;
  const prefix = xInfo.type === 'text' || chart.timeUnit ? '' : `${xInfo.label} `;
  const series: Series = {
    points: [...groups].map(([name, group]) => ({
      label: prefix + name,
      value: group.reduce((sum, row) => sum + Number(row[y]), 0),
    })),
    measure: label.toLowerCase(),
    additive,
    limited: /\b(?:limit|top|fetch|having)\b/i.test(answer.sql ?? ''),
    format: (value) => formatCell(value, { format }, currency, 'en'),
  };
  if (!chart.timeUnit) return [...leader(series), ...outliers(series)];
  return overTime(series, chart.timeUnit, await coverageOf(answer, context), readPeriod('today', context.today)!.from!);
}

/** Has the model word the findings. Where none of its sentences holds up, the findings stand as they are. */
export async function explain(question: string, insights: string[], context: Context): Promise<Answer> {
  const facts = `Question: ${question}\nFindings:\n${insights.join('\n')}`;
  const { text, notes } = checkProse(await writeProse(EXPLAINER, facts, 'What stands out?', context), insights);
  return context.trace.answer({ kind: 'general', text: text || insights.join(' '), notes, insights });
}
