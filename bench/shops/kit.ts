import type { Random } from '../../seeds/random.ts';
import type { Row } from '../../seeds/write-database.ts';

export interface Shop {
  schema: string;
  /** The same rows on every call, parents first. */
  tables(): Record<string, Row[]>;
}

const DAY_MS = 86_400_000;
const FIRST_NAMES = words(`Alice Ben Carmen Dev Elif Farid Grace Hugo Inês Jamal Kasia Liam Maya Noor Oscar Priya Quinn
  Rosa Sam Tariq Una Víctor Wei Yasmin Zach Anaïs Jörg Mateo Hannah Kofi Freya Luca`);
const LAST_NAMES = words(`Adams Bianchi Clarke Dubois Evans Fischer Gómez Hughes Ito Jansen Khan Lindqvist Murphy Novak
  Okafor Patel Reid Silva Turner Usman Vogel Walsh Young Zielinski Peña Schäfer Brennan Costa Mensah Haddad`);

function words(text: string): string[] {
  return text.split(/\s+/);
}

/** One row a line, with `|` between cells. An empty cell is NULL, and a number is a number. */
export function rowsOf<Cells extends Row = Row>(text: string): Cells[] {
  const toValue = (cell: string) => (cell === '' ? null : /^\d+(\.\d+)?$/.test(cell) ? Number(cell) : cell);
  const lines = text.trim().split('\n');
  return lines.map((line) => line.trim().split('|').map(toValue) as Cells);
}

/** Adds a row under the next key, and returns that key. */
export function append(table: Row[], cells: Row, firstKey = 1): number {
  const key = firstKey + table.length;
  table.push([key, ...cells]);
  return key;
}

export function numbered(rows: Row[], firstKey = 1): Row[] {
  return rows.map((cells, index) => [firstKey + index, ...cells]);
}

export function money(amount: number): number {
  return Math.round(amount * 100) / 100;
}

export function chance(random: Random, probability: number): boolean {
  return random.fraction() < probability;
}

/** From one to `most` different items, mostly early ones. */
export function basket<Item>(random: Random, items: readonly Item[], most: number): Item[] {
  return [...new Set(Array.from({ length: random.between(1, most) }, () => random.favour(items)))];
}

/** A key from 1 to `count`, mostly a low one. */
export function favouredKey(random: Random, count: number): number {
  return 1 + Math.floor(random.fraction() ** 1.7 * count);
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

export function dateBetween(random: Random, first: string, last: string): string {
  return addDays(first, random.between(0, (Date.parse(last) - Date.parse(first)) / DAY_MS));
}

export function sortedDates(random: Random, count: number, first: string, last: string): string[] {
  return Array.from({ length: count }, () => dateBetween(random, first, last)).sort();
}

export function atHour(random: Random, date: string, hour: number): string {
  const parts = [hour, random.between(0, 59), random.between(0, 59)];
  return `${date} ${parts.map((part) => String(part).padStart(2, '0')).join(':')}`;
}

/** People who all have different names. The regulars come first, so that questions can name them. */
export function people(random: Random, count: number, regulars: string[]) {
  const names = new Set(regulars);
  while (names.size < count) names.add(`${random.pick(FIRST_NAMES)} ${random.pick(LAST_NAMES)}`);
  return [...names].map((name) => {
    const [first, last] = words(name) as [string, string];
    const mailbox = `${first}.${last}`.normalize('NFD').replace(/[^a-z.]/gi, '');
    return { name, first, last, email: `${mailbox.toLowerCase()}@example.com` };
  });
}
