import { fieldsOf, isDateField, labelColumns, tableKey, type Field } from '../../sql/fields.ts';
import { childLinks, parentLinks } from '../../sql/join-graph.ts';
import { LIKELY } from '../ground/lexicon.ts';
import { tableOf, type Tag } from '../ground/tags.ts';
import { isLabel } from '../ground/value-index.ts';
import { mainDate } from '../ground/events.ts';
import { priceOf, totalOf } from '../ground/trade.ts';
import { namedTables } from './implied.ts';
import { fieldSql, isNamed, labelOf, pieceOf, type Piece } from './plan.ts';
import { isCue, type Reading } from './reading.ts';

/** "How much is the desk lamp", "what do we charge for it". */
export function readPrice(reading: Reading): void {
  const { catalog, grounding, plan, trade } = reading;
  const picked = plan.filters.flatMap(({ tables }) => tables);
  const variants = trade.products ? childLinks(catalog, trade.products).map(({ to }) => to) : [];
  const goods = [trade.products, ...variants.filter((table) => table !== trade.lines)].flatMap((one) => one ?? []);
  const price = goods.map((table) => priceOf(catalog, table)).find(Boolean);
  const asks = /\bhow much (?:is|are|does|do)\b(?! we| i\b)|\bcharge\b|\bsells?\b.*\bfor\W*$|\bcosts?\W*$/i.test(
    grounding.question,
  );
  const words = grounding.tags.filter(({ text }) => /^(?:how much|costs?|sell)$/i.test(text));
  const isPicked = picked.length > 0 && picked.every((table) => goods.includes(table));
  if (!price || !asks || !isPicked || reading.left.some((tag) => !words.includes(tag))) return;
  reading.explain(...words);
  plan.subject = price.table;
  plan.shown = [labelOf(catalog, price.table)!, pieceOf(catalog, price)];
}

/** "What was in order 1001": its lines. */
export function readContents(reading: Reading): void {
  const { catalog, grounding, plan, trade } = reading;
  const label = trade.products && labelOf(catalog, trade.products);
  const isOneOrder = plan.filters.length === 1 && plan.filters[0]!.isKey && plan.filters[0]!.tables[0] === trade.orders;
  const asks = /^what\b.*\b(?:in|on|contain|include)\b/i.test(grounding.question);
  if (!label || !trade.units || !isOneOrder || !asks || reading.left.some((tag) => tableOf(tag) !== trade.orders))
    return;
  reading.take(...reading.left);
  plan.subject = trade.lines;
  plan.shown = [label, pieceOf(catalog, trade.units)];
}

/** "With their totals" asks for a column, and adds nothing up. */
export function readOwnTotals(reading: Reading): void {
  const { catalog, grounding, left, subject } = reading;
  const tag = left.at(-1);
  const thing = totalOf(catalog, subject)?.fields[0];
  const isOwn = isCue(tag, 'sum', 'worth') && /\b(?:with|and)(?: their| its| the)?$/.test(grounding.wordsBefore(tag!));
  if (thing && isOwn && !reading.cue('count', 'each', 'average') && left.filter((one) => isCue(one, 'sum')).length < 2)
    left[left.length - 1] = { ...tag!, cue: undefined, tables: [], fields: [{ thing, strength: 1 }] };
}

function readColumns(reading: Reading): Field[] {
  const { plan, subject } = reading;
  const asksWho = reading.takeCues('who');
  const asksWhen = !!reading.cue('when');
  const isColumn = (tag: Tag) =>
    (asksWho ? !reading.table(tag) : !tableOf(tag)) &&
    (!tag.cue || isCue(tag, 'stock') || tag.fields.some(({ strength }) => strength === 1));
  return reading.left.filter(isColumn).flatMap((tag) => {
    const fitting = (fits: (field: Field) => boolean) =>
      reading.field(tag, (one) => !one.column.sensitive && fits(one));
    const sought = asksWhen
      ? fitting(isDateField)
      : asksWho
        ? fitting(({ column }) => /name$/i.test(column.name))
        : undefined;
    const field = isCue(tag, 'stock') ? reading.trade.stock : (sought ?? fitting(() => true));
    const isVerb = !sought && tag.fields.every(({ strength }) => strength < LIKELY) && !isCue(tag, 'stock');
    const isOfGroup = plan.groups.length ? plan.groups.some(({ tables }) => tables[0] === field?.table) : !!plan.having;
    if (!field || (plan.measures.length && !isVerb && !isOfGroup)) return [];
    reading.take(tag);
    const isEcho =
      plan.filters.some(({ about }) => about === fieldSql(reading.catalog, field)) &&
      reading.grounding.tags.some((one) => one.value && one.first < tag.first);
    if (isEcho) return [];
    if (isVerb) reading.guesses.push(tag.text);
    const isName = /^names?$/i.test(tag.text) && subject && labelColumns(subject).length > 1;
    return isVerb ? [] : isName ? labelColumns(subject).map((column) => ({ table: subject, column })) : field;
  });
}

/** How a table's rows are shown where no column is asked for: by name if they were picked out, otherwise whole. */
function rowsShown({ catalog, plan, grounding, guesses }: Reading): Piece[] {
  const subject = plan.subject!;
  const label = labelOf(catalog, subject);
  const date = mainDate(catalog, subject);
  const isOwnName =
    !plan.filters.some(({ within }) => within) &&
    grounding.tags.some(
      (tag) => tag.value && grounding.optionsFor(tag)[0]!.thing.some((hit) => hit.table === subject && isLabel(hit)),
    );
  if (
    isOwnName ||
    (/^who\b/i.test(grounding.question) && !labelColumns(subject).length) ||
    (!tableOf(grounding.tags.find((tag) => tableOf(tag) === subject)) && !plan.filters.length && !plan.order)
  )
    guesses.push(grounding.question);
  const asksAll = /\b(?:info|information|details)\b/i.test(grounding.question);
  // The figure or date that a row was picked by.
  const tested = fieldsOf(subject).filter((field) =>
    plan.filters.some(({ about, sql }) => about === fieldSql(catalog, field) && / [<>]=? | BETWEEN /.test(sql)),
  );
  if (label && isNamed(catalog, subject) && !isOwnName && !asksAll && (plan.filters.length || plan.order))
    return [label, ...tested.map((field) => pieceOf(catalog, field))];
  const total = totalOf(catalog, subject)?.fields[0];
  const person =
    /\bwhom?\b/i.test(grounding.question) &&
    parentLinks(catalog, subject).find(({ to }) => /customer|client/.test(tableKey(to)));
  if (label && plan.order)
    return [
      label,
      date?.table === subject && pieceOf(catalog, date),
      total && pieceOf(catalog, total),
      person && labelOf(catalog, person.to),
    ].flatMap((one) => one || []);
  const everything = fieldsOf(subject).filter(({ column }) => !column.sensitive && column.type !== 'binary');
  return [{ sql: everything.map((field) => fieldSql(catalog, field)).join(', '), tables: [subject] }];
}

/** Whether the question itself names the row, by its name or its key. */
const picksOne = ({ catalog, plan }: Reading): boolean =>
  plan.filters.some(
    ({ isKey, about, sql }) =>
      isKey || (sql.includes(' = ') && labelOf(catalog, plan.subject!)?.sql.split(', ').includes(about)),
  );

/** The columns that are left over are the ones to show; with none, a table's rows are. */
export function readShown(reading: Reading): void {
  const { plan, catalog, grounding } = reading;
  const fields = readColumns(reading);
  const tables = namedTables(reading);
  plan.subject ??=
    tables[0] ?? fields[0]?.table ?? (plan.filters.length === 1 ? plan.filters[0]!.tables[0] : undefined);
  const isDated = () => fields.some(isDateField);
  const date = plan.subject && !isDated() && reading.cue('when') && mainDate(catalog, plan.subject);
  if (date) fields.push(date);
  if (isDated()) reading.takeCues('when');
  if (plan.having && !plan.groups.length) {
    const isOwn = plan.subject && plan.subject !== plan.measures[0]?.tables[0];
    const keys = isOwn ? [labelOf(catalog, plan.subject!)] : fields.splice(0).map((field) => pieceOf(catalog, field));
    plan.groups.push(...keys.flatMap((one) => one ?? []));
  }
  plan.shown = fields.map((field) => pieceOf(catalog, field));
  if (plan.measures.length || !plan.subject) return;
  if (fields.some(({ column }) => /address|city|town|country|suburb/i.test(column.name)))
    reading.take(...reading.left.filter(({ text }) => /^where/i.test(text)));
  // A flat table has a row for each sale, not for each customer.
  const repeat = fields.every(({ column }) => column.type === 'text' && column.profile?.unique === false);
  if (fields.length && repeat && catalog.tables.length === 1 && plan.subject === reading.trade.orders && !plan.order)
    plan.distinct = true;
  const label = isNamed(catalog, plan.subject) ? labelOf(catalog, plan.subject) : undefined;
  const asksWhich = /^(?:which|who)\b/i.test(grounding.question) && tableOf(grounding.tags[0]);
  // "The items and their quantities".
  const isListedToo = grounding.tags.some(
    (tag, at) =>
      at > 0 &&
      tableOf(grounding.tags[at - 1]) === plan.subject &&
      /^(?:and|with|along)\b/.test(grounding.wordsBefore(tag)),
  );
  const partner = reading.left.find(
    (tag) => tableOf(tag) && /^and\b/.test(grounding.wordsBefore(tag)) && labelColumns(tableOf(tag)!).length,
  );
  if (!fields.length) plan.shown = partner && label ? [label] : rowsShown(reading);
  else if (isListedToo && !label && !plan.distinct)
    plan.shown.unshift(...(labelOf(catalog, plan.subject) ? [labelOf(catalog, plan.subject)!] : []));
  else if (
    label &&
    !plan.distinct &&
    (asksWhich || isListedToo || (fields.every(reading.isQuantity) && !picksOne(reading))) &&
    !fields.some((field) => label.sql.includes(fieldSql(catalog, field)))
  )
    plan.shown.unshift(label);
  if (partner) plan.shown.push(labelOf(catalog, tableOf(partner)!)!);
}
