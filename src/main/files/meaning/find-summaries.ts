import type { Typed } from '../columns/typed-table.ts';
import { isTotalLabel } from '../layout/total-rows.ts';
import type { StoredColumn } from '../manifest.ts';
import { id, ROW, type Workbench } from '../workbench.ts';
import { namesItem, namesPrice, namesQuantity } from './names.ts';
import { keyCandidates } from './parent-keys.ts';
import {
  addsUp,
  figure,
  groupsBy,
  isAmount,
  isLabel,
  MOST,
  numberNamed,
  PENNY,
  sampleRows,
  screened,
  shareDay,
  sumOf,
  type SampleRow,
} from './sample.ts';

const COMPARED = 30;
const EDGES = ['first', 'last'] as const;

/** Where a table has rows that sum up other rows, with no word such as "Total" to say so. */
export interface Summaries {
  /** What a summary shares with its lines. Without it, the lines are those as far as the next summary. */
  key?: string;
  /** Of a key that names an order or the like. */
  noun?: string;
  edge: (typeof EDGES)[number];
  /** Blank on a summary, and filled on its lines. */
  marker?: string;
  /** Columns that only say that a line is one, each with its word for that, such as "Item". */
  lineWords?: Map<string, string>;
  /** The column in which a row has to be the sum of its lines, where its place and its marker do not show enough. */
  proof?: string;
  /** Amounts in which a summary holds more than its lines do, such as a total with postage. */
  beyondLines: string[];
}

interface Group {
  summary: SampleRow;
  lines: SampleRow[];
}

/** How a figure stands to its lines. `worked` is their quantities times their prices; `near` could have postage or a discount in it. */
type Fit = 'sum' | 'worked' | 'repeat' | 'near' | 'far';

function fitOf({ summary, lines }: Group, column: StoredColumn, quantity?: StoredColumn): Fit | undefined {
  const stated = figure(summary, column);
  if (stated === 0 || lines.every((line) => figure(line, column) === 0)) return undefined;
  const sum = sumOf(lines, column);
  if (Math.abs(stated - sum) < PENNY) return 'sum';
  if (lines.every((line) => figure(line, column) === stated)) return 'repeat';
  if (quantity && quantity !== column && Math.abs(stated - sumOf(lines, column, quantity)) < PENNY) return 'worked';
  // Postage can be more than the goods, but a discount is seldom large.
  return isAmount(column) && !namesPrice(column.name) && stated / sum >= 0.75 ? 'near' : 'far';
}

/** What the figures of these groups show. A row that equals one other row shows little, so `proven` needs two lines. */
function weigh(groups: Group[], columns: StoredColumn[]) {
  const figures = columns.filter(addsUp);
  const quantity = numberNamed(columns, namesQuantity);
  const judged = groups.map((group) => {
    const fits = figures.map((column) => fitOf(group, column, quantity));
    const count = (...wanted: Fit[]) => fits.filter((fit) => fit && wanted.includes(fit)).length;
    const [exact, near, far] = [count('sum', 'worked'), count('near'), count('far')];
    return {
      fits,
      several: group.lines.length > 1,
      agrees: exact > far,
      close: near > 0 && far === 0,
      shared: exact + near + far,
    };
  });
  const most = (among: typeof judged, test: (one: (typeof judged)[number]) => boolean) =>
    among.filter(test).length >= among.length * MOST;
  const several = judged.filter((one) => one.several);
  const groupsThat = (test: (one: (typeof judged)[number]) => boolean) =>
    most(judged, test) && most(several, test) ? several.filter(test).length : 0;
  // A line for postage has no item either and may exceed the goods, but it has few different figures.
  const stated = groups.slice(0, COMPARED).map(({ summary }) => `${figures.map((column) => summary.get(column))}`);
  const various = new Set(stated).size * 2 > stated.length;
  const proofs = figures.filter((_, at) => groupsThat(({ fits }) => fits[at] === 'sum') > 0);
  return {
    proven: groupsThat(({ agrees }) => agrees),
    close: various ? groupsThat(({ agrees, close }) => agrees || close) : 0,
    apart: judged.every(({ shared }) => shared === 0),
    proof: proofs.find(isAmount) ?? proofs[0],
    beyondLines: figures
      .filter((column, at) => isAmount(column) && judged.some(({ fits }) => fits[at] === 'near' || fits[at] === 'far'))
      .map(({ name }) => name),
  };
}

/** The column that is blank on the most summaries and filled on their lines, with those groups. */
function bestMarker(groups: Group[], labels: StoredColumn[]): { marker: string; marked: Group[] } | undefined {
  return labels
    .map((column) => ({
      marker: column.name,
      marked: groups.filter(({ summary, lines }) => !summary.get(column) && lines.some((line) => line.get(column))),
    }))
    .filter(({ marked }) => marked.length >= groups.length * MOST)
    .sort((a, b) => b.marked.length - a.marked.length || Number(namesItem(b.marker)) - Number(namesItem(a.marker)))[0];
}

function lineWordsOf(groups: Group[], labels: StoredColumn[]): Map<string, string> {
  const words = labels.flatMap((column) => {
    const word = groups[0]?.lines[0]?.get(column);
    const setsApart = ({ summary, lines }: Group) =>
      summary.get(column) && summary.get(column) !== word && lines.every((line) => line.get(column) === word);
    return word && column.type === 'VARCHAR' && groups.every(setsApart) ? [[column.name, word] as const] : [];
  });
  return new Map(groups.length > 1 ? words : []);
}

function byKey(rows: SampleRow[], columns: StoredColumn[], key: StoredColumn, noun?: string): Summaries | undefined {
  const sets = groupsBy(rows, [key]);
  const labels = columns.filter(isLabel);
  for (const edge of sets.length > 0 ? EDGES : []) {
    const groups = sets.map((set) => {
      const summary = set.at(edge === 'first' ? 0 : -1) as SampleRow;
      return { summary, lines: set.filter((row) => row !== summary) };
    });
    const { marker, marked = groups } = bestMarker(groups, labels) ?? {};
    const { proven, close, apart, proof, beyondLines } = weigh(marked, columns);
    const found = { key: key.name, edge, noun, beyondLines };
    const headsItems = marker && namesItem(marker) && (close >= 2 || (apart && edge === 'first'));
    if (noun && marker && (proven > 0 || headsItems)) return { ...found, marker };

    // An invoice and the payments that settle it add up too, but on other days.
    if (proven === 0 || !(marker || sets.every((set) => shareDay(set, columns)))) continue;
    const lineWords = lineWordsOf(groups, labels);
    if (noun && lineWords.size > 0) return { ...found, lineWords };
    const saysSo = groups.every(({ summary }) => labels.some((column) => isTotalLabel(summary.get(column))));
    if (proof && (marker || saysSo || (proven >= 3 && isAmount(proof))))
      return { ...found, marker, proof: proof.name, beyondLines: [] };
  }
  return undefined;
}

function byRuns(sample: SampleRow[], columns: StoredColumn[]): Summaries | undefined {
  const figures = columns.filter(addsUp);
  const rows = sample.filter((row) => figures.some((column) => row.get(column)));
  for (const marker of columns.filter((column) => !column.empty && !column.misfitsOf && !addsUp(column))) {
    const blanks = rows.filter((row) => !row.get(marker)).length;
    if (blanks < 2 || blanks * 2 > rows.length) continue;
    for (const edge of EDGES) {
      const groups: Group[] = [];
      for (const row of edge === 'first' ? rows : rows.toReversed()) {
        if (row.get(marker)) groups.at(-1)?.lines.push(row);
        else groups.push({ summary: row, lines: [] });
      }
      const { proven, proof } = weigh(groups, columns);
      if (proof && proven >= (isAmount(proof) ? 1 : 2))
        return { edge, marker: marker.name, proof: proof.name, beyondLines: [] };
    }
  }
  return undefined;
}

export async function findSummaries(bench: Workbench, typed: Typed): Promise<Summaries | undefined> {
  const { relation, columns } = typed;
  if (!columns.some(addsUp)) return undefined;
  const [named] = keyCandidates(typed);
  const key = named ? columns.find(({ name }) => name === named.key) : columns.slice(0, 1).find(isLabel);
  // Orders of several lines may be few, and far from the top.
  const repeats = (name: string) =>
    `(FROM ${screened(relation)} QUALIFY count(*) OVER (PARTITION BY ${id(name)}) > 1 ORDER BY ${ROW})`;
  const keyed =
    key && byKey(await sampleRows(bench, { columns, relation: repeats(key.name) }), columns, key, named?.noun);
  return keyed ?? byRuns(await sampleRows(bench, typed), columns);
}
