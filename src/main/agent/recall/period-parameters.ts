import { ShoptalkError } from '../../../shared/errors.ts';
import type { Site } from '../../sql/parameter-sites.ts';
import { findPeriods, type Period } from '../ground/dates.ts';
import type { Found } from './found.ts';
import { partAt } from './periods.ts';

const DATE = /^\d{4}-\d\d(?:-\d\d|-?%|$)/;
const FROM_TODAY = /\b(?:this|current|last|past|previous|next|today|yesterday|to.date|[ym]td)\b/i;
const COUNTS_FROM_TODAY = /\b(?:ago|recent(?:ly)?|now|overdue|(?:\d+|an?) (?:day|week|month|year)s?)\b/i;
const READS_CLOCK = /\b(?:now|today|current_(?:date|timestamp)|getdate|curdate|sysdate(?:time)?)\b/i;

type Use = Found['uses'][number];

export const fixedDates = (words: string): ShoptalkError =>
  new ShoptalkError(
    'fixed-dates',
    `The query fixes the dates for “${words}”, so it would go out of date. Edit the SQL to count from the current date, or name the dates in the question.`,
  );

function usesOf(period: Period, sites: Site[]): Use[] {
  const uses = sites.flatMap((site): Use[] => {
    const { part, rest = '' } = partAt(site, period) ?? {};
    return part ? [{ site, slot: { part, quoted: site.quoted ? ['', rest] : undefined } }] : [];
  });
  const monthHalves = uses.filter(({ slot }) => slot.part === 'month-number' || slot.part === 'year-of-month');
  // A month's number and its year mean nothing without each other.
  const paired = new Set(monthHalves.map(({ slot }) => slot.part)).size === 2;
  // "Policy 2001" only looks like a year.
  const plainNumber = uses.every(
    ({ site }) => !site.quoted && site.value === period.text && site.column && !site.column.inFunction,
  );
  if (plainNumber || period.ambiguous) return [];
  return paired ? uses : uses.filter((use) => !monthHalves.includes(use));
}

/** Where one period ends as the next starts, a date is the end of one after `<`, and otherwise the start of the other. */
const isOwnEnd = ({ site, slot }: Use) =>
  (site.operator?.startsWith('<') ? /^(until|last)/ : /^(first|eve)/).test(slot.part!);

/** Dates that were worked out from today must become a parameter, or the saved question would go stale unnoticed. */
export function periodParameters(question: string, sql: string, sites: Site[], today: Date): Found[] {
  const claims = findPeriods(question, today).map((period) => ({ period, uses: usesOf(period, sites) }));
  const claimsOn = (site: Site, among: typeof claims) =>
    among.filter(({ uses }) => uses.some((use) => use.site === site)).length;
  const parted = claims.map(({ period, uses }) => ({
    period,
    uses: uses.filter((use) => claimsOn(use.site, claims) === 1 || isOwnEnd(use)),
  }));
  const dates = sites.filter((site) => DATE.test(site.value) || claimsOn(site, claims) > 0);
  const accountedFor = dates.every((site) => claimsOn(site, parted) === 1);
  const frozen = parted.find(
    ({ period, uses }) =>
      FROM_TODAY.test(period.text) && period.relative && !(accountedFor && (uses.length > 0 || READS_CLOCK.test(sql))),
  );
  const words = frozen?.period.text ?? (accountedFor ? undefined : COUNTS_FROM_TODAY.exec(question)?.[0]);
  if (words !== undefined) throw fixedDates(words);
  return parted
    .filter(({ uses }) => accountedFor && uses.length > 0)
    .map(({ period: { start, end, text }, uses }) => ({
      start,
      end,
      uses,
      parameter: { name: 'period', type: 'period', example: text },
    }));
}
