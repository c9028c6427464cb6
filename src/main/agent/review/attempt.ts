import { errorInfo } from '../../../shared/errors.ts';
import type { Result } from '../../sources/source.ts';
import type { Finding } from '../../sql/check/finding.ts';
import { structureFindings } from '../../sql/check/structure.ts';
import type { Mend } from '../../sql/mend/mend.ts';
import { quoteNames } from '../../sql/mend/quotes.ts';
import { mendTraps } from '../../sql/mend/traps.ts';
import { queryOf, sqlOf, type Query } from '../../sql/scope.ts';
import type { Context } from '../context.ts';
import type { Grounding } from '../ground/ground.ts';
import type { Draft } from '../read/read.ts';
import { coverageFindings } from './coverage.ts';
import { inflationFindings, mendInflatedSums } from './double-counting.ts';
import { mendQuery } from './mend.ts';
import { probeOf, type Probe } from './probe.ts';
import { guessFinding, strainFindings } from './strain.ts';
import { splitCurrencies } from './unasked.ts';

/** A query that ran, with all that is known about it. */
export interface Attempt {
  sql: string;
  /** The tree that says what was counted. Undefined where the query could not be parsed. */
  query: Query | undefined;
  result: Result;
  mends: Mend[];
  findings: Finding[];
}

export interface Failure {
  sql: string;
  error: string;
}

export const ran = (outcome: Attempt | Failure | undefined): outcome is Attempt => !!outcome && 'result' in outcome;

export const isEmpty = ({ rows }: Result): boolean =>
  rows.length === 0 || (rows.length === 1 && rows[0]!.every((cell) => cell === null));

/** What is suspect in a query as it was run, whatever the question was. */
export async function queryFindings(query: Query | undefined, context: Context): Promise<Finding[]> {
  if (!query) return [{ code: 'unparsed', message: 'This query is of a form that could not be checked.', weight: 1 }];
  return [...structureFindings(query), ...(await inflationFindings(query, probeOf(context)))];
}

interface Mended {
  sql: string;
  query: Query | undefined;
  /** `query` as it is run: curing an inflated sum restructures it past describing. */
  final: Query | undefined;
  mends: Mend[];
}

type Mender = (query: Query, grounding: Grounding, probe: Probe) => Mend[] | Promise<Mend[]>;

export async function mend(
  written: string,
  grounding: Grounding,
  probe: Probe,
  mender: Mender | undefined,
): Promise<Mended> {
  const sql = mender ? quoteNames(written, grounding.catalog) : written;
  const query = queryOf(sql, grounding.catalog);
  if (!query || !mender) return { sql, query, final: query, mends: [] };
  const mends = await mender(query, grounding, probe);
  const final = { ...query, root: structuredClone(query.root) };
  mends.push(...(await mendInflatedSums(final, probe)));
  return { sql: mends.length ? sqlOf(final) : sql, query, final, mends };
}

async function mendAndRun(
  written: string,
  grounding: Grounding,
  context: Context,
  mender: Mender | undefined,
): Promise<Attempt | Failure> {
  const { source, signal, trace } = context;
  const { sql, query, final, mends } = await trace.step('mend', () =>
    mend(written, grounding, probeOf(context), mender),
  );
  try {
    const result = await trace.step('run', () => source.run(sql, { signal }));
    return { sql, query, result, mends, findings: await trace.step('check', () => queryFindings(final, context)) };
  } catch (error) {
    const { code, message } = errorInfo(error);
    if (code !== 'query-failed') throw error;
    return { sql, error: message };
  }
}

/** Mends a query that a model wrote for a question, runs it and checks it. */
export async function attempt(written: string, grounding: Grounding, context: Context): Promise<Attempt | Failure> {
  const outcome = await mendAndRun(
    written,
    grounding,
    context,
    context.without?.includes('mends') ? undefined : mendQuery,
  );
  if (ran(outcome) && outcome.query) {
    const { query } = outcome;
    const more = await context.trace.step('check', async () => [
      ...coverageFindings(query, grounding),
      ...(await strainFindings({ ...outcome, query }, grounding, probeOf(context))),
    ]);
    outcome.findings.push(...more);
  }
  return outcome;
}

/** Runs the query that code read from a question. Its names are right, and its doubts are the words that it guessed at. */
export async function attemptDraft(
  { sql, guesses }: Draft,
  grounding: Grounding,
  context: Context,
): Promise<Attempt | Failure> {
  const outcome = await mendAndRun(sql, grounding, context, (query) => [
    ...mendTraps(query),
    ...splitCurrencies(query),
  ]);
  if (ran(outcome)) outcome.findings.push(...guesses.map((text) => guessFinding(text, grounding)));
  return outcome;
}
