import { columnKey, isDate, isKey, namesRow, roleOf, spokenField, tableKey } from './fields.ts';
import { mayRepeat } from './check/fan-out.ts';
import type { Node } from './parse.ts';
import { referenceOf, referencesIn, scopesOf, sqlOf, type Query, type Scope } from './scope.ts';
import { spokenDays } from './spoken-days.ts';
import {
  aggregatesIn,
  as,
  bare,
  callOf,
  conjuncts,
  kindOf,
  limitOf,
  nodesIn,
  numberOf,
  selected,
  textOf,
} from './tree.ts';
import { listed, plural, spoken } from './words.ts';

const SIGNS: Record<string, string> = { add: '+', sub: '−', mul: '×', div: '÷', concat: 'and', and: 'and', or: 'or' };
const TESTS: Record<string, string> = {
  eq: 'is',
  neq: 'is not',
  lt: 'is under',
  lte: 'is at most',
  gt: 'is over',
  gte: 'is at least',
  like: 'is like',
  i_like: 'is like',
};
const DATE_TESTS: Record<string, string> = {
  lt: 'is before',
  lte: 'is no later than',
  gt: 'is after',
  gte: 'is no earlier than',
};
const FOLDS: Record<string, string> = { sum: 'sum of', avg: 'average of', min: 'lowest', max: 'highest' };
const DATE_FOLDS: Record<string, string> = { min: 'earliest', max: 'latest' };
const TIME_PARTS: [RegExp, string][] = [
  [/%d|DD/i, 'day'],
  [/%m|MM/, 'month'],
  [/%Y|YYYY/i, 'year'],
  [/%H/, 'hour'],
  [/%w/, 'weekday'],
  [/%W/, 'week'],
];

/** Puts the parts of one SELECT into plain words. What has no words here is given as its SQL. */
export class Describer {
  readonly #query: Query;
  readonly #scope: Scope;

  constructor(query: Query, scope: Scope) {
    this.#query = query;
    this.#scope = scope;
  }

  /** What each row is: the table that no join repeats or, where repeats are removed, the one that is shown. */
  get rowsName(): string {
    const { relations, select } = this.#scope;
    const [shown] = select.distinct ? referencesIn(this.#scope, select.expressions) : [];
    if (shown) return plural(namesRow(shown) ? tableKey(shown.table) : spokenField(shown));
    // A table that is joined only to find the rows without it has none to list.
    const listable = relations.filter(({ table, join }) => table && (this.folds || join?.kind !== 'Left'));
    const table = (listable.find((relation) => !mayRepeat(this.#scope, relation)) ?? relations[0])?.table;
    return table ? plural(tableKey(table)) : 'rows';
  }

  /** Whether its rows are groups or totals. */
  get folds(): boolean {
    const { group_by: groups, expressions } = this.#scope.select;
    return !!groups || aggregatesIn(expressions).length > 0;
  }

  /** The subquery that a node is, past any that only wrap it. */
  #within(node: Node): Describer | undefined {
    const scopes = scopesOf(this.#query).filter((scope) => nodesIn(node).includes(scope.node));
    const scope = scopes.find(({ relations, select }) => !relations[0]?.derived || select.where_clause);
    return scope && new Describer(this.#query, scope);
  }

  phrase(wrapped: Node): string {
    const node = as(wrapped, 'alias')?.this ?? wrapped;
    const kind = kindOf(node);
    const reference = as(node, 'column') && referenceOf(this.#scope, node);
    const pair = as(node, 'add', 'sub', 'mul', 'div', 'concat', 'and', 'or');
    const inner =
      as(node, 'subquery') && scopesOf(this.#query).find((scope) => scope.node === as(node, 'subquery')!.this);
    if (reference) return spokenField(reference);
    if (as(node, 'column')) return spoken(as(node, 'column')!.name.name);
    if (as(node, 'literal')) return textOf(node) === undefined ? String(numberOf(node)) : `“${textOf(node)!.trim()}”`;
    if (as(node, 'paren')) return `(${this.phrase(bare(node))})`;
    if (pair && kind === 'mul' && numberOf(pair.left) === 1) return this.phrase(pair.right);
    if (pair && kind === 'sub' && callOf(pair.left)?.name === 'julianday')
      return `days from ${this.phrase(pair.right)} to ${this.phrase(pair.left)}`;
    if (pair) return `${this.phrase(pair.left)} ${SIGNS[kind]} ${this.phrase(pair.right)}`;
    if (inner) return `the ${new Describer(this.#query, inner).whole()}`;
    return this.#aggregate(node) ?? this.#test(node) ?? this.#call(node) ?? sqlOf(this.#query, node);
  }

  #aggregate(node: Node): string | undefined {
    const fold = as(node, 'sum', 'avg', 'min', 'max');
    const count = as(node, 'count');
    const isDated = isDate(referenceOf(this.#scope, fold?.this)?.column ?? { type: 'null' });
    if (fold) return `${(isDated && DATE_FOLDS[kindOf(node)]) || FOLDS[kindOf(node)]} ${this.phrase(fold.this)}`;
    if (!count) return undefined;
    const counted = referenceOf(this.#scope, count.this);
    const choice = as(count.this, 'case')?.whens[0];
    if (choice) return `number where ${this.phrase(choice[0])}`;
    if (!counted) return `number of ${this.rowsName}`;
    const things = isKey(this.#query.catalog, counted)
      ? columnKey(counted.column).replace(/ ?(?:id|number|code)$/, '') || tableKey(counted.table)
      : spokenField(counted);
    return `number of ${count.distinct && !isKey(this.#query.catalog, counted) ? 'different ' : ''}${plural(things)}`;
  }

  #test(node: Node, negated = false): string | undefined {
    const compared = as(node, 'eq', 'neq', 'lt', 'lte', 'gt', 'gte', 'like', 'i_like');
    const [among, range, blank] = [as(node, 'in'), as(node, 'between'), as(node, 'is_null')];
    const is = (not: boolean) => (not === negated ? 'is' : 'is not');
    if (as(node, 'not')) return this.#test(bare(as(node, 'not')!.this), !negated);
    if (blank) return `${this.phrase(blank.this)} ${is(blank.not)} blank`;
    if (range)
      return `${this.phrase(range.this)} ${is(range.not)} from ${this.phrase(range.low)} to ${this.phrase(range.high)}`;
    const inner = among?.query && this.#within(among.query);
    if (inner) return `${this.phrase(among.this).replace(/ id$/, '')} ${is(among.not)} ${inner.#asSet()}`;
    if (among && !among.query)
      return `${this.phrase(among.this)} ${is(among.not)} ${listed(
        among.expressions.map((one) => this.phrase(one)),
        'or',
      )}`;
    if (!compared) return undefined;
    const isDated = isDate(referenceOf(this.#scope, compared.left)?.column ?? { type: 'null' });
    const test = (isDated && DATE_TESTS[kindOf(node)]) || TESTS[kindOf(node)]!;
    return `${this.phrase(compared.left)} ${negated ? test.replace('is', 'is not') : test} ${this.phrase(compared.right)}`;
  }

  #call(node: Node): string | undefined {
    const choice = as(node, 'case');
    const [date, another] = referencesIn(this.#scope, node);
    if (choice?.whens.length === 1 && textOf(choice.else_) && date && isDate(date.column)) return 'period';
    if (choice?.whens.length === 1)
      return `${this.phrase(choice.whens[0]![1])} where ${this.phrase(choice.whens[0]![0])}`;
    const texts = nodesIn(node).map(textOf).join(' ');
    const part =
      date &&
      isDate(date.column) &&
      (!another || another.column === date.column) &&
      TIME_PARTS.find(([pattern]) => pattern.test(texts));
    if (part) return part[1];
    const call = callOf(node);
    const same =
      as(node, 'cast', 'lower', 'upper')?.this ??
      as(node, 'coalesce')?.expressions[0] ??
      (/^(?:round|date|julianday)$/.test(call?.name ?? '') ? call!.args[0] : undefined);
    return same && this.phrase(same);
  }

  /** The WHERE clause, a condition at a time. The two ends of a range of days are one. */
  filters(): { words: string; nodes: Node[]; days?: { from?: string; until?: string } }[] {
    const conditions = conjuncts(this.#scope.select.where_clause?.this).filter(
      (one) => !(as(one, 'eq') && as(as(one, 'eq')!.right, 'column') && this.#scope.relations.length > 1),
    );
    const dayOf = (condition: Node) => {
      const end = as(condition, 'gte', 'lt');
      const day = end && /^\d{4}-\d\d-\d\d$/.exec(textOf(as(end.right, 'cast')?.this ?? end.right) ?? '')?.[0];
      return day ? { subject: sqlOf(this.#query, end.left), day } : undefined;
    };
    return [...Map.groupBy(conditions, (condition) => dayOf(condition)?.subject ?? condition).values()].map((nodes) => {
      if (!dayOf(nodes[0]!) || nodes.length > 2)
        return { nodes, words: nodes.map((node) => this.phrase(node)).join(' and ') };
      const [from, until] = (['gte', 'lt'] as const).map(
        (kind) => nodes.filter((node) => as(node, kind)).map((node) => dayOf(node)!.day)[0],
      );
      const [date] = referencesIn(this.#scope, nodes);
      return {
        nodes,
        days: { from, until },
        words: `${date ? spokenField(date) : 'date'} is ${spokenDays(from, until)}`,
      };
    });
  }

  /** A short heading for a selected item. */
  label(item: Node): string {
    const alias = as(item, 'alias')?.alias.name;
    if (alias) return spoken(alias);
    const node = bare(item);
    const [fold, another] = aggregatesIn(node);
    const fields = referencesIn(this.#scope, as(fold, 'sum', 'avg')?.this);
    if (
      another &&
      nodesIn(node).some((one) => numberOf(one) === 100) &&
      !nodesIn(node).some((one) => numberOf(as(one, 'div')?.right) === 100)
    )
      return 'share';
    const isValue = fields.some(({ column }) => roleOf(column) === 'unit-price') && fields.length > 1;
    const subject = isValue
      ? 'value'
      : fields.length === 1 && !as(as(fold, 'sum', 'avg')!.this, 'case')
        ? spokenField(fields[0]!).replace(/^total ?| (?:cents|pence)$/, '')
        : undefined;
    if (subject === undefined || (another && !as(another, 'count'))) return this.phrase(node);
    return `${as(fold, 'avg') || another ? 'average' : 'total'} ${subject || (as(fold, 'avg') ? 'total' : '')}`.trim();
  }

  groups(): string[] {
    const { select } = this.#scope;
    const keys = (select.group_by?.expressions ?? []).map((node) => selected(select, node));
    const name = (node: Node) => {
      const reference = referenceOf(this.#scope, node);
      return reference && namesRow(reference) ? tableKey(reference.table) : this.phrase(node);
    };
    return [...new Set(keys.map(name))];
  }

  /** The SELECT as something to be in: "in orders", "among the top 5 by sum of total". */
  #asSet(): string {
    return this.#cut ? `among the ${this.#cut}` : `in ${this.whole(true)}`;
  }

  get #cut(): string | undefined {
    const { select } = this.#scope;
    const [order] = select.order_by?.expressions ?? [];
    const limit = limitOf(select);
    if (!limit || !order) return limit ? `first ${limit}` : undefined;
    return `${order.desc ? 'top' : 'bottom'} ${limit} by ${this.phrase(selected(select, order.this))}`;
  }

  /** All that the SELECT counts: its figures or rows, conditions, groups and cut. */
  whole(asRows = false): string {
    const { select } = this.#scope;
    const figures = select.expressions.filter((item) => aggregatesIn(item).length).map((item) => this.phrase(item));
    const filters = this.filters()
      .map(({ words }) => words)
      .filter((words) => !(asRows && words.endsWith('is not blank')));
    return [
      figures.length && !asRows ? listed(figures) : this.rowsName,
      filters.length ? ` where ${listed(filters)}` : '',
      select.group_by ? `, for each ${listed(this.groups())}` : '',
      select.having ? `, if ${this.phrase(select.having.this)}` : '',
      this.#cut ? `, ${this.#cut}` : '',
    ].join('');
  }
}
