import type { ResultColumn } from '../../../shared/cells.ts';
import type { ColumnInfo } from '../../../shared/format-cell.ts';
import { Describer } from '../../sql/describe.ts';
import { columnKey, fieldsOf, isKey, isNumeric, roleOf, type Field } from '../../sql/fields.ts';
import type { Node } from '../../sql/parse.ts';
import {
  columnsIn,
  referenceOf,
  referencesIn,
  scopesOf,
  tablesRead,
  topScope,
  type Query,
  type Scope,
} from '../../sql/scope.ts';
import { aggregatesIn, as, bare, callOf, nodesIn, numberOf } from '../../sql/tree.ts';
import { capitalised, nameKey, sameName, spoken } from '../../sql/words.ts';
import type { Catalog } from '../../../shared/catalog.ts';

const PLAIN_NUMBERS =
  /\b(?:id|year|code|zip|postcode|phone|month|quarter|week)$|^(?:order|invoice|line) (?:number|no)$/;
const isMoney = ({ column }: Field): boolean => ['amount', 'unit-price', 'balance'].includes(roleOf(column) ?? '');

function formatOf(
  catalog: Catalog,
  name: string,
  label: string,
  fields: Field[],
  node: Node | undefined,
): ColumnInfo['format'] {
  const isCount = !!node && aggregatesIn(node).length > 0 && aggregatesIn(node).every((one) => as(one, 'count'));
  if (label === 'share' || /\b(?:percent|percentage|pct)\b/.test(nameKey(name)))
    return node && !as(bare(node), 'column') ? 'percent' : 'number';
  if (isCount) return 'number';
  const isFolded = !!node && aggregatesIn(node).some((one) => as(one, 'sum', 'avg'));
  if (!isFolded && (PLAIN_NUMBERS.test(nameKey(label)) || (fields.length === 1 && isKey(catalog, fields[0]!))))
    return 'plain';
  const inCents =
    fields.some(({ column }) => /\b(?:cent|pence)$/.test(columnKey(column))) &&
    !nodesIn(node).some((one) => numberOf(as(one, 'div')?.right) === 100);
  const isRatio = nodesIn(node).some(
    (one) => as(one, 'div') && aggregatesIn(as(one, 'div')!.right).some((fold) => as(fold, 'sum')),
  );
  return fields.some(isMoney) && !inCents && !isRatio ? 'money' : 'number';
}

function isAdditive(node: Node | undefined, fields: Field[]): boolean {
  const core = node && (callOf(bare(node))?.name === 'round' ? callOf(bare(node))!.args[0]! : bare(node));
  if (!core || as(core, 'column'))
    return ['amount', 'quantity'].includes((fields[0] && roleOf(fields[0].column)) ?? '');
  return !!as(core, 'sum') || as(core, 'count')?.distinct === false;
}

/** Whether an item could show a secret. What comes through a subquery or a UNION is assumed to. */
function mayShowSecret(query: Query, scope: Scope | undefined, item: Node | undefined, fields: Field[]): boolean {
  const readsSecret = scopesOf(query).some(
    (one) =>
      referencesIn(one, one.select.expressions).some(({ column }) => column.sensitive) ||
      ([...nodesIn(one.select.expressions)].some(
        (node) => as(node, 'star') || (as(node, 'column') && !referenceOf(one, node)),
      ) &&
        one.relations.some(({ table }) => table?.columns.some(({ sensitive }) => sensitive))),
  );
  if (!readsSecret || (item && as(bare(item), 'count'))) return false;
  const isTraced =
    scope &&
    scope.relations.every(({ table }) => table) &&
    (item
      ? !nodesIn(item).some((node) => as(node, 'select')) && columnsIn(item).length === fields.length
      : fields.length > 0);
  return !isTraced || fields.some(({ column }) => column.sensitive);
}

/** How each column of a result is headed and shown, from the query that made it. */
export function columnInfoOf(
  columns: ResultColumn[],
  sql: string,
  query: Query | undefined,
  catalog: Catalog,
): ColumnInfo[] {
  const scope = query && topScope(query);
  const items =
    scope?.select.expressions.length === columns.length && !scope.select.expressions.some((item) => as(item, 'star'))
      ? scope.select.expressions
      : undefined;
  const namesSecretTable = () =>
    catalog.tables.some(
      (table) =>
        table.columns.some(({ sensitive }) => sensitive) &&
        sql.toLowerCase().includes(table.path.at(-1)!.toLowerCase()),
    );
  const readable = query ? tablesRead(query).flatMap(fieldsOf) : [];
  return columns.map(({ name, type }, index) => {
    const item = items?.[index];
    const fields = item ? referencesIn(scope!, item) : readable.filter(({ column }) => sameName(column.name, name));
    const label = item ? new Describer(query!, scope!).label(item) : spoken(name);
    return {
      label: capitalised(label).replace(/\bid\b/i, 'ID'),
      type,
      format: isNumeric({ type }) ? formatOf(catalog, name, label, fields, item) : 'plain',
      additive: isAdditive(item, fields),
      sensitive: query ? mayShowSecret(query, scope, item, fields) : namesSecretTable(),
    };
  });
}
