import { holdsNumerals } from '../fields.ts';
import type { Node } from '../parse.ts';
import { referenceOf, scopesOf, sqlOf, type Query, type Scope } from '../scope.ts';
import { as, bare, conjuncts, expression, nodesIn, numberOf, ownNodes, replace, setWhere, textOf } from '../tree.ts';
import type { Mend } from './mend.ts';

const DIVIDES_WHOLE = ['sqlite', 'postgresql', 'redshift', 'tsql', 'trino'];

function isWhole(query: Query, scope: Scope, wrapped: Node): boolean {
  const node = bare(wrapped);
  const whole = (part: Node | null | undefined) => !part || isWhole(query, scope, part);
  const pair = as(node, 'add', 'sub', 'mul');
  const choice = as(node, 'case');
  const inner = as(node, 'subquery') && scopesOf(query).find((one) => one.node === as(node, 'subquery')!.this);
  if (pair) return whole(pair.left) && whole(pair.right);
  if (choice) return choice.whens.every(([, then]) => whole(then)) && whole(choice.else_);
  if (inner) return isWhole(query, inner, inner.select.expressions[0]!);
  if (as(node, 'sum', 'min', 'max', 'null_if')) return whole(as(node, 'sum', 'min', 'max', 'null_if')!.this);
  if (as(node, 'if_func')) return whole(as(node, 'if_func')!.true_value);
  if (as(node, 'count', 'eq', 'neq', 'lt', 'lte', 'gt', 'gte', 'is_null', 'in', 'like')) return true;
  const type = referenceOf(scope, node)?.column.type;
  // SQLite keeps a decimal that happens to be whole as an integer.
  return (
    type === 'integer' ||
    (type === 'decimal' && query.catalog.dialect === 'sqlite') ||
    (numberOf(node) !== undefined && /^\d+$/.test(sqlOf(query, node)))
  );
}

/** Divisions that throw away their remainder, except where that is the point: bands such as `age / 10 * 10`. */
function mendDivision(query: Query, scope: Scope): Mend[] {
  const { dialect } = query.catalog;
  const nodes = ownNodes(scope.select);
  const grouped = nodesIn(scope.select.group_by).map((node) => sqlOf(query, node));
  const averages =
    dialect === 'tsql'
      ? nodes.flatMap((node) => as(node, 'avg') ?? []).filter((avg) => isWhole(query, scope, avg.this))
      : [];
  for (const average of averages) average.this = expression(`1.0 * (${sqlOf(query, average.this)})`, dialect);
  const divisions = nodes.filter((node) => {
    const division = as(node, 'div');
    if (!division || !DIVIDES_WHOLE.includes(dialect) || grouped.includes(sqlOf(query, node))) return false;
    const by = numberOf(division.right);
    const isBand =
      by !== undefined &&
      nodes.some(
        (one) => as(one, 'mul') && bare(as(one, 'mul')!.left) === node && numberOf(as(one, 'mul')!.right) === by,
      );
    return !isBand && isWhole(query, scope, division.left) && isWhole(query, scope, division.right);
  });
  for (const node of divisions)
    as(node, 'div')!.left = expression(`1.0 * ${sqlOf(query, as(node, 'div')!.left)}`, dialect);
  return [...averages, ...divisions].map(() => ({
    code: 'integer-division',
    said: 'kept the fractions in a division',
  }));
}

/** One NULL in its list makes NOT IN true for nothing. */
function mendNotIn(query: Query, scope: Scope): Mend[] {
  return ownNodes(scope.select).flatMap((node) => {
    const among = as(as(node, 'not')?.this, 'in') ?? (as(node, 'in')?.not ? as(node, 'in') : undefined);
    const inner = among?.query && scopesOf(query).find((one) => one.node === among.query);
    const item = inner?.select.expressions[0];
    if (!inner || !referenceOf(inner, item)?.column.profile?.nulls) return [];
    const guard = `${sqlOf(query, bare(item!))} IS NOT NULL`;
    const conditions = conjuncts(inner.select.where_clause?.this);
    if (conditions.some((condition) => sqlOf(query, condition) === guard)) return [];
    setWhere(inner.select, [...conditions, expression(guard, query.catalog.dialect)], query.catalog.dialect);
    return { code: 'not-in-null', said: 'passed over blanks that would have hidden every row' };
  });
}

/** A bare day compared with a column of times stands for its midnight, which drops the rest of that day. */
function mendLastDay(query: Query, scope: Scope): Mend[] {
  return ownNodes(scope.select).flatMap((node) => {
    const [upTo, range] = [as(node, 'lte', 'eq'), as(node, 'between')];
    const subject = upTo?.left ?? range?.this;
    const day = textOf(upTo?.right ?? range?.high) ?? '';
    const next = new Date(Date.parse(day) + 86_400_000);
    if (
      range?.not ||
      !/^\d{4}-\d\d-\d\d$/.test(day) ||
      isNaN(+next) ||
      referenceOf(scope, subject)?.column.type !== 'timestamp'
    )
      return [];
    const name = sqlOf(query, subject!);
    const start = range ? range.low : as(node, 'eq')?.right;
    const before = `${name} < '${next.toISOString().slice(0, 10)}'`;
    replace(
      node,
      expression(start ? `(${name} >= ${sqlOf(query, start)} AND ${before})` : before, query.catalog.dialect),
    );
    return { code: 'last-day', said: `counted the whole of ${day}` };
  });
}

/** As text, 9 is more than 10. */
function mendNumerals(query: Query, scope: Scope): Mend[] {
  const { dialect } = query.catalog;
  const ordered = [
    ...(scope.select.order_by?.expressions ?? []).map((one) => one.this),
    ...ownNodes(scope.select).flatMap((node) => {
      const pair = as(
        node,
        'lt',
        'lte',
        'gt',
        'gte',
        ...(dialect === 'sqlite' ? [] : (['add', 'sub', 'mul', 'div'] as const)),
      );
      const folded =
        dialect === 'sqlite' ? as(node, 'min', 'max', 'between') : as(node, 'min', 'max', 'between', 'sum', 'avg');
      return pair ? [pair.left, pair.right] : (folded?.this ?? []);
    }),
  ];
  return ordered.flatMap((node) => {
    const column = referenceOf(scope, node)?.column;
    if (!column || !holdsNumerals(column)) return [];
    const type = dialect === 'sqlite' ? 'NUMERIC' : 'DECIMAL(28, 6)';
    replace(node, expression(`CAST(NULLIF(${sqlOf(query, node)}, '') AS ${type})`, dialect));
    return { code: 'numerals' };
  });
}

/** SQL that runs but does not mean what it seems to. */
export const mendTraps = (query: Query): Mend[] =>
  scopesOf(query).flatMap((scope) =>
    [mendNumerals, mendDivision, mendNotIn, mendLastDay].flatMap((mend) => mend(query, scope)),
  );
