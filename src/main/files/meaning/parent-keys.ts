import type { Typed } from '../columns/typed-table.ts';
import { columnNamed, recognise } from './known-exports.ts';
import { plainWords } from './names.ts';

/** What a group of lines may be, and the other words for it. */
const NOUNS = {
  order: 'bestell(?:ung)?|auftrag|commande|pedido|ordine',
  invoice: 'rechnung|facture|factura|fattura|factuur|doc|document|inv',
  receipt: 'beleg|bon|recibo',
  transaction: 'txn|trans|transaktion',
  ticket: '',
  bill: '',
  sale: '',
  purchase: 'po',
  booking: '',
  basket: 'cart',
  quote: '',
};
export const OF_A_LINE =
  /\b(line|lineitem|item|product|variant|variations?|custom label|sku|option\d?|image|qty|quantity|unit|price)\b/;
const NUMBER = '(?:id|no|nr|num|number|nummer|ref|reference|code|name|#)';

/** Order, Order No, Amazon order ID, Bestellnummer or N° de commande. "Sort order" and "Sales" are not keys. */
const KEY_NAMES = Object.entries(NOUNS).map(([noun, others]) => {
  const word = `(?:${others ? `${noun}|${others}` : noun})`;
  const before = '(?:(?:sales?|purchase|web|shop|n|no|numero|id) (?:de )?)?';
  return {
    noun,
    exact: new RegExp(`^${before}${word}(?:s? ?${NUMBER})?$`),
    prefixed: new RegExp(`^\\w+ ${word} ${NUMBER}$`),
  };
});

const mayBeKey = ({ type, empty }: Typed['columns'][number]) => !empty && (type === 'VARCHAR' || type === 'BIGINT');

/** What a table's first column numbers, going by the other headers: Job beside Job Total, or Ref beside Product. */
function nounLedBy(name: string, headers: string[]): string | undefined {
  const stem = plainWords(name).replace(new RegExp(`(^| )${NUMBER}$`), '');
  if (OF_A_LINE.test(stem)) return undefined;
  if (/^[a-z]+$/.test(stem) && headers.includes(`${stem} total`)) return stem;
  const hasLines = headers.some((header) => /\b(line ?items?|items?|products?|sku)\b/.test(header));
  return !stem && hasLines ? 'order' : undefined;
}

/** The columns that may group lines into orders or the like, the likeliest first. */
export function keyCandidates({ columns }: Typed): { key: string; noun: string }[] {
  const known = recognise(columns)?.parent;
  if (known) return [{ key: columnNamed(columns, known.key)?.name ?? known.key, noun: known.noun }];
  const possible = columns.filter(mayBeKey);
  const named = (['exact', 'prefixed'] as const).flatMap((form) =>
    possible.flatMap(({ name }) => {
      const noun = KEY_NAMES.find((one) => one[form].test(plainWords(name)))?.noun;
      return noun ? [{ key: name, noun }] : [];
    }),
  );
  const first = possible.find((column) => columns.indexOf(column) < 2);
  const noun =
    named.length === 0 &&
    first &&
    nounLedBy(
      first.name,
      columns.map(({ name }) => plainWords(name)),
    );
  return noun ? [{ key: first.name, noun }] : named;
}
