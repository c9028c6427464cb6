import { isTemporal } from '../columns/column.ts';
import type { Typed } from '../columns/typed-table.ts';
import type { Report } from '../report.ts';
import { freeName } from '../unique-names.ts';
import { id, literal, type Workbench } from '../workbench.ts';
import { namesItem, namesQuantity, plainWords } from './names.ts';
import { isAmount, screened } from './sample.ts';

const CARRIED =
  '^((opening|closing|beginning|starting|ending|previous) balance( (as|at|on) .*)?|(bal(ance)?\\.? )?([bc]/(f|d|fwd)|(brought|carried) (forward|down))|balance forward|(anfangs|end)saldo|saldovortrag)[.:]?$';

/** Words for money out, and for money in. */
const DIRECTIONS = [
  ['debit', 'credit'],
  ['dr', 'cr'],
  ['dbit', 'crdt'],
  ['af', 'bij'],
  ['soll', 'haben'],
  ['s', 'h'],
  ['out', 'in'],
  ['expense', 'income'],
  ['withdrawal', 'deposit'],
] as const;
const AMOUNT = /^(transaction )?(amount|betrag|bedrag|umsatz|montant|importe)\b/;
/** Debit and credit are also kinds of card. */
const OF_A_TILL = /\b(card|payment|tender|method|funding|tip|tips)\b/;

const textColumns = ({ columns }: Typed) =>
  columns.filter(({ type, empty, misfitsOf }) => type === 'VARCHAR' && !empty && !misfitsOf).map(({ name }) => name);

const isLedger = (typed: Typed) =>
  typed.columns.some(({ type }) => isTemporal(type)) && typed.columns.some(isAmount) && textColumns(typed).length > 0;

/** A cash book enters the balance brought forward among the money in, although none came in. */
export async function withoutCarriedBalances(bench: Workbench, typed: Typed): Promise<Typed & { removed: number }> {
  const { relation, columns } = typed;
  const isCarried = textColumns(typed)
    .map((name) => `regexp_matches(${id(name)}, ${literal(CARRIED)}, 'i')`)
    .join(' OR ');
  if (!isLedger(typed) || (await bench.count(`${screened(relation)} WHERE ${isCarried}`)) === 0)
    return { relation, columns, removed: 0 };
  return {
    columns,
    relation: await bench.create('TABLE', `FROM ${relation} WHERE (${isCarried}) IS NOT TRUE`),
    removed: await bench.count(`${relation} WHERE ${isCarried}`),
  };
}

/** Some banks write every amount without a sign, and say in another column which way it went. */
export async function withSignedAmount(bench: Workbench, typed: Typed, report: Report): Promise<Typed> {
  const { relation, columns } = typed;
  const amount = columns.find((column) => isAmount(column) && AMOUNT.test(plainWords(column.name)));
  if (!amount || !isLedger(typed)) return typed;
  const sells = columns.some(({ name }) => namesQuantity(name) || (namesItem(name) && !/description/i.test(name)));
  for (const name of textColumns(typed).filter((one) => !sells && !OF_A_TILL.test(plainWords(one)))) {
    const word = `lower(${id(name)})`;
    const words = (await bench.rows(`SELECT DISTINCT ${word} FROM ${screened(relation)} LIMIT 3`)).flat();
    const pair = DIRECTIONS.find((both) => words.every((one) => both.some((known) => known === one)));
    if (!pair || (await bench.count(`${relation} WHERE ${id(amount.name)} < 0`)) > 0) continue;
    const signed = freeName(
      `Signed ${amount.name}`,
      columns.map((column) => column.name),
    );
    const value = `CASE ${word} WHEN '${pair[0]}' THEN -${id(amount.name)} WHEN '${pair[1]}' THEN ${id(amount.name)} END`;
    report.note(
      `${amount.name} has no signs, so its sum adds money out to money in. ${signed} takes its sign from ${name}.`,
    );
    return {
      relation: await bench.create('VIEW', `SELECT *, ${value} AS ${id(signed)} FROM ${relation}`),
      columns: [...columns, { ...amount, name: signed, comment: 'Money in is positive, money out negative' }],
    };
  }
  return typed;
}
