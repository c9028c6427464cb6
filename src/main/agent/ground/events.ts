import type { Catalog, Table } from '../../../shared/catalog.ts';
import { columnKey, fieldsOf, isDateField, tableKey, type Field } from '../../sql/fields.ts';
import { distanceTo, parentLinks } from '../../sql/join-graph.ts';
import { tradeOf } from './trade.ts';

const SIDE_DATES = /birth|dob|updat|modif|due|requir|expir|ship|deliver|return|cancel|end|clos|last|refund/;

/** The date by which a table's rows are usually meant: its own, or its nearest neighbour's. */
export function mainDate(catalog: Catalog, table: Table): Field | undefined {
  const isSide = ({ table: owner, column }: Field) => {
    const side = SIDE_DATES.exec(columnKey(column))?.[0];
    return side && !tableKey(owner).includes(side);
  };
  const own = (one: Table) => fieldsOf(one).find((field) => isDateField(field) && !isSide(field));
  const { orders } = tradeOf(catalog);
  const parents = parentLinks(catalog, table).map((link) => link.to);
  const viaOrders = orders && distanceTo(catalog, [table], orders) < Infinity ? own(orders) : undefined;
  return own(table) ?? viaOrders ?? parents.map(own).find(Boolean) ?? fieldsOf(table).find(isDateField);
}

/** What happens to a thing, and the names of the date on which it did. */
const EVENTS: [verb: RegExp, column: RegExp][] = [
  [/\b(?:paid|pay)\b/i, /\bpaid\b/],
  [/\b(?:complete|finish|close)/i, /\b(?:complet|finish|done|closed)/],
  [/\bship/i, /\bship/],
  [/\bdeliver/i, /\bdeliver/],
  [/\bcancel/i, /\bcancel/],
];

/** A table's date for the event that some words speak of. */
export function dateOfVerb(table: Table, words: string): Field | undefined {
  const column = EVENTS.find(([verb]) => verb.test(words))?.[1];
  return fieldsOf(table).find((field) => isDateField(field) && column?.test(columnKey(field.column)));
}
