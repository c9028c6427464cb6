import { columnKey, fieldsOf } from '../../sql/fields.ts';
import { amountOf } from '../ground/trade.ts';
import type { Reading } from './reading.ts';

const EXTRA = String.raw`(?:the |any )?(?:(?:sales )?tax(?:es)?|vat|gst|(?:delivery|shipping|postage)(?: charges?| costs?| fees?)?|tips)`;
const SAID = new RegExp(
  String.raw`\b(?:(before|ex|excl|excluding|without|net of|not counting|not including|leaving out|leave out)|incl|inc|including)\.? (${EXTRA})\b`,
  'i',
);
const NET = /^(?:sub ?total(?: price| amount)?|net (?:amount|sale|total)|amount untaxed)$/;
const GROSS = /^(?:gross amount|grand total|amount total|total(?: collected| due| price| amount)?)$/;

/** "Sales before tax", "including VAT": which of an order's amounts is meant. */
export function readExtras(reading: Reading): void {
  const { grounding, trade } = reading;
  const said = SAID.exec(grounding.question);
  if (!said || !trade.orders || !(grounding.has('sales', 'sum', 'worth', 'owed') || grounding.earlier)) return;
  const [words, isLeftOut, extra] = said;
  const own = fieldsOf(trade.orders).find(
    (field) => reading.isQuantity(field) && (isLeftOut ? NET : GROSS).test(columnKey(field.column)),
  );
  const orderAmount = own && amountOf(own);
  // A tip is kept beside the bill, and lines hold neither tax nor delivery.
  const isBeside = isLeftOut && /tips$/i.test(extra!) && !own;
  if (!orderAmount && !isBeside && !(isLeftOut && trade.lineAmount && trade.lines !== trade.orders)) return;
  if (!isBeside) reading.trade = { ...trade, orderAmount };
  const before = grounding.question.slice(0, said.index);
  reading.explain(
    ...grounding.tags.filter(({ text, first }) => words.includes(text) && first >= before.split(/\s+/).length - 1),
  );
}
