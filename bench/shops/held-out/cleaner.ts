import { seededRandom, type Random } from '../../../seeds/random.ts';
import type { Row } from '../../../seeds/write-database.ts';
import { addDays, append, atHour, basket, chance, favouredKey, money } from '../kit.ts';
import { numbered, people, rowsOf, sortedDates, type Shop } from '../kit.ts';

const schema = `
CREATE TABLE branches (id INTEGER PRIMARY KEY, name TEXT NOT NULL, phone TEXT NOT NULL);
CREATE TABLE employees (id INTEGER PRIMARY KEY, full_name TEXT NOT NULL, branch_id INTEGER NOT NULL REFERENCES branches);
CREATE TABLE customers (id INTEGER PRIMARY KEY, full_name TEXT NOT NULL, email TEXT, district TEXT NOT NULL,
  sms_reminders INTEGER NOT NULL);
CREATE TABLE service_groups (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE services (id INTEGER PRIMARY KEY, name TEXT NOT NULL, group_id INTEGER NOT NULL REFERENCES service_groups,
  price REAL NOT NULL, turnaround_days INTEGER NOT NULL);
CREATE TABLE tickets (id INTEGER PRIMARY KEY, customer_id INTEGER NOT NULL REFERENCES customers,
  branch_id INTEGER NOT NULL REFERENCES branches, taken_by INTEGER NOT NULL REFERENCES employees,
  dropped_off_at TEXT NOT NULL, promised_on TEXT NOT NULL, ready_on TEXT, collected_on TEXT, total REAL NOT NULL);
CREATE TABLE ticket_items (id INTEGER PRIMARY KEY, ticket_id INTEGER NOT NULL REFERENCES tickets,
  service_id INTEGER NOT NULL REFERENCES services, pieces INTEGER NOT NULL, unit_price REAL NOT NULL);
CREATE TABLE payments (id INTEGER PRIMARY KEY, ticket_id INTEGER NOT NULL REFERENCES tickets, paid_on TEXT NOT NULL,
  method TEXT NOT NULL, amount REAL NOT NULL);`;

const branches = rowsOf(`
  1|High Street|0117 496 0101
  2|Station Road|0117 496 0144
  3|St. Mary's Parade|0117 496 0172`);
const employees = rowsOf<[number, string, number]>(`
  1|Nuala Devlin|1
  2|Tomás Ferreira|2
  3|Shirin Akhtar|1
  4|Colin Webb|3
  5|Dorota Maj|2
  6|Kwame Boateng|3`);
const service_groups = numbered([
  ['Dry Cleaning'],
  ['Laundry'],
  ['Alterations & Repairs'],
  ['Household'],
  ['Specialist'],
]);
const services = rowsOf<[number, string, number, number, number]>(`
  1|Shirt|2|3.2|2
  2|Two-Piece Suit|1|17.5|3
  3|Trousers|1|8.25|3
  4|Dress|1|14|3
  5|Hem Shortening|3|13|5
  6|Overcoat|1|19|3
  7|Duvet|4|26|6
  8|Service Wash|2|15|1
  9|Zip Replacement|3|18|5
  10|Silk Tie|1|6.5|3
  11|Curtains|4|38|7
  12|Tablecloth|4|9.5|4
  13|Suede Jacket|5|55|12
  14|Wedding Gown|5|160|21
  15|Leather Handbag|5|48|14
  16|Invisible Mending|3|42|10`);
const DISTRICTS = ['Clifton', 'Redland', 'Bedminster', 'St Pauls', 'Westbury-on-Trym', 'Totterdown'];
const [FIRST_DAY, LAST_DAY] = ['2023-01-02', '2025-08-29'];
const CUSTOMERS = 340;

function work(random: Random) {
  const [tickets, ticket_items, payments]: [Row[], Row[], Row[]] = [[], [], []];
  const unlessFuture = (day: string) => (day > LAST_DAY ? null : day);
  const times = sortedDates(random, 3400, FIRST_DAY, LAST_DAY).map((day) => atHour(random, day, random.between(8, 17)));
  for (const time of times.sort()) {
    const [ticket, day] = [5001 + tickets.length, time.slice(0, 10)];
    let [total, turnaround] = [0, 0];
    for (const [service, , , listed, days] of basket(random, services.slice(0, -2), 3)) {
      const pieces = listed > 30 ? 1 : random.between(1, listed < 5 ? 7 : 2);
      const price = day < '2024-04' ? money(listed * 0.92) : listed;
      append(ticket_items, [ticket, service, pieces, price]);
      total = money(total + pieces * price);
      turnaround = Math.max(turnaround, days);
    }
    const promised = addDays(day, turnaround);
    const ready = addDays(promised, chance(random, 0.09) ? random.between(1, 3) : -random.between(0, 1));
    const collected = chance(random, 0.01) ? null : unlessFuture(addDays(ready, random.between(0, 9)));
    const [employee, , branch] = random.favour(employees);
    const customer = favouredKey(random, CUSTOMERS - 6);
    tickets.push([ticket, customer, branch, employee, time, promised, unlessFuture(ready), collected, total]);
    const deposit = total > 50 ? 20 : 0;
    const method = random.favour(['card', 'card', 'cash', 'bank_transfer']);
    if (deposit) append(payments, [ticket, day, method, deposit]);
    if (collected) append(payments, [ticket, collected, method, money(total - deposit)]);
  }
  return { tickets, ticket_items, payments };
}

function tables(): Record<string, Row[]> {
  const random = seededRandom(307);
  const customers = people(random, CUSTOMERS, ['André Lacombe', 'Philippa Strang']).map(({ name, email }) => [
    name,
    chance(random, 0.18) ? null : email,
    random.favour(DISTRICTS),
    chance(random, 0.65) ? 1 : 0,
  ]);
  return { branches, employees, customers: numbered(customers), service_groups, services, ...work(random) };
}

/** A dry cleaner with three branches: plural snake_case names, several dates on a ticket, and deposits. */
export const cleaner: Shop = { schema, tables };
