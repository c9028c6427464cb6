import { pathTo } from '../../sql/join-graph.ts';
import { tableOf } from '../ground/tags.ts';
import { membership } from './membership.ts';
import { countOf } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

/** "What percentage of orders went to Germany", "our refund rate": one condition, as a part of the rest. */
export function readShare(reading: Reading): void {
  const { catalog, grounding, plan, trade } = reading;
  const rate = grounding.tags.find(
    ({ text, fields }) => /^rate$/i.test(text) && fields.every(({ strength }) => strength < 0.5),
  );
  const cue = reading.cue('percent') ?? rate;
  if (!cue || (cue !== rate && cue.fields.length)) return;
  const whole = cue === rate ? undefined : reading.near(cue, isCue(reading.near(cue, 1), 'sum') ? 2 : 1);
  const isFigure =
    isCue(whole, 'sales', 'units', 'profit') ||
    (whole &&
      (tableOf(whole)
        ? isCue(reading.near(whole, 1), 'worth')
        : whole.fields.some(({ thing }) => reading.isQuantity(thing))));
  const table = cue === rate ? trade.orders : whole?.cue || isFigure ? undefined : tableOf(whole);
  if (!table && !isFigure) return;
  if (!plan.filters.length && reading.cue('each', 'by') && cue !== rate) {
    plan.isOfWhole = true;
    if (table) plan.measures.push(countOf(table));
    return reading.take(cue, table && whole);
  }
  const partner = reading.left.find((tag) => tag !== whole && !tag.cue && tableOf(tag) && tableOf(tag) !== table);
  const base = table ?? trade.orders;
  const [link] = (base && partner && !plan.filters.length && pathTo(catalog, [base], tableOf(partner)!)) || [];
  if (plan.filters.length > 1) reading.guesses.push(cue.text);
  plan.share = link ? membership(catalog, link, tableOf(partner)!, [], true) : plan.filters.shift();
  if (!plan.share) return;
  if (table) plan.measures.push(countOf(table));
  reading.explain(cue);
  reading.take(table && whole, link && partner);
}
