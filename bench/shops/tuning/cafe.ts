import { seededRandom, type Random } from '../../../seeds/random.ts';
import type { Row } from '../../../seeds/write-database.ts';
import { addDays, append, atHour, basket, chance, dateBetween, favouredKey, money } from '../kit.ts';
import { numbered, people, rowsOf, sortedDates, type Shop } from '../kit.ts';

const schema = `
CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, role TEXT, hourly_rate REAL, started_on TEXT, left_on TEXT);
CREATE TABLE shifts (id INTEGER PRIMARY KEY, staff_id INTEGER, shift_date TEXT, hours REAL);
CREATE TABLE categories (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE menu_items (id INTEGER PRIMARY KEY, category_id INTEGER, name TEXT, price REAL, cost REAL, is_vegan INTEGER);
CREATE TABLE loyalty_members (id INTEGER PRIMARY KEY, name TEXT, email TEXT, joined_on TEXT, points INTEGER);
CREATE TABLE tickets (id INTEGER PRIMARY KEY, staff_id INTEGER, member_id INTEGER, created_at TEXT, order_type TEXT,
  payment_method TEXT, total REAL, tip REAL);
CREATE TABLE ticket_items (id INTEGER PRIMARY KEY, ticket_id INTEGER, menu_item_id INTEGER, qty INTEGER, unit_price REAL);
CREATE TABLE waste_log (id INTEGER PRIMARY KEY, menu_item_id INTEGER, logged_on TEXT, qty INTEGER, reason TEXT);
CREATE TABLE expenses (id INTEGER PRIMARY KEY, paid_on TEXT, payee TEXT, kind TEXT, amount REAL);`;

const staff = rowsOf<[number, string, string, number, string, string | null]>(`
  1|Zoë Hartley|manager|16.5|2023-02-01|
  2|André Fontaine|barista|12.8|2023-03-13|
  3|Meg O'Connell|barista|12.4|2023-08-21|
  4|Kwame Boateng|barista|12.1|2023-10-02|2024-09-30
  5|Lucía Ferrer|server|11.6|2024-04-15|
  6|Danny Whitlock|server|11.5|2024-06-03|2025-01-31
  7|Hana Sato|barista|12.2|2024-10-07|`);
const categories = numbered([['Coffee'], ['Tea'], ['Cold Drinks'], ['Pastries'], ['Cakes'], ['Lunch']]);
const menu = rowsOf<[number, number, string, number, number, number]>(`
  1|1|Flat White|3.6|0.75|0
  2|1|Cappuccino|3.5|0.72|0
  3|4|Butter Croissant|2.8|0.9|0
  4|1|Caffè Latte|3.7|0.8|0
  5|1|Americano|3|0.45|1
  6|6|Ham & Cheese Toastie|6.5|2.1|0
  7|2|English Breakfast Tea|2.6|0.25|1
  8|4|Pain au Chocolat|3.1|1|0
  9|5|Carrot Cake|4.2|1.2|0
  10|1|Espresso|2.4|0.4|1
  11|6|Avocado Toast|8.2|2.9|1
  12|3|Fresh Orange Juice|3.9|1.35|1
  13|2|Matcha Latte|4.3|1.15|0
  14|4|Cinnamon Bun|3.4|0.95|1
  15|6|Soup of the Day|5.9|1.5|1
  16|5|Chocolate Éclair|3.8|1.3|0
  17|3|Mocha Frappé|4.8|1.25|0
  18|6|Açaí Bowl|8.9|3.4|1
  19|5|Lemon Drizzle|3.75|0.85|0
  20|2|Peppermint Tea|2.7|0.22|1
  21|3|Sparkling Water|2.1|0.55|1
  22|6|Quiche Lorraine|7.4|2.45|0`);
const bills = rowsOf<[string, string, number, number]>(`
  Calder Estates|rent|420|420
  Brightside Energy|utilities|70|140
  Hill & Dale Dairy|stock|40|95
  Torréfaction Noire|stock|90|180
  Sparkle Crew|cleaning|30|55`);
const HOURS = [8, 9, 12, 10, 13, 11, 7, 14, 15, 16];
const [FIRST_DAY, LAST_DAY] = ['2024-01-02', '2025-06-30'];
const MEMBERS = 90;

function trading(random: Random) {
  const [shifts, tickets, ticket_items]: [Row[], Row[], Row[]] = [[], [], []];
  for (let day = FIRST_DAY; day <= LAST_DAY; day = addDays(day, 1)) {
    const employed = staff.filter(([, , , , started, left]) => started <= day && (left === null || day <= left));
    const onDuty = basket(random, employed, 3).map(([id]) => id);
    for (const id of onDuty) append(shifts, [id, day, random.between(8, 17) / 2]);
    const count = random.between(1, 5) + (new Date(day).getUTCDay() === 6 ? 2 : 0);
    for (const time of Array.from({ length: count }, () => atHour(random, day, random.favour(HOURS))).sort()) {
      let total = 0;
      for (const [item, , , price] of basket(random, menu, 3)) {
        const [qty, charged] = [random.favour([1, 1, 2, 3]), money(day < '2025' ? price - 0.2 : price)];
        append(ticket_items, [tickets.length + 1, item, qty, charged]);
        total += qty * charged;
      }
      const member = chance(random, 0.35) ? favouredKey(random, MEMBERS - 8) : null;
      const type = random.favour(['takeaway', 'dine_in']);
      const method = random.favour(['card', 'card', 'cash', 'apple_pay', 'gift_card']);
      const tip = chance(random, 0.4) ? random.between(2, 25) / 10 : 0;
      append(tickets, [random.pick(onDuty), member, time, type, method, money(total), tip]);
    }
  }
  return { shifts, tickets, ticket_items };
}

function tables(): Record<string, Row[]> {
  const random = seededRandom(23);
  const members = people(random, MEMBERS, ['Siobhán Kelly', 'Marcus Thorne', 'Renée Girard']).map(({ name, email }) => [
    name,
    chance(random, 0.15) ? null : email,
    dateBetween(random, '2023-02-01', '2023-12-31'),
    random.between(0, 900),
  ]);
  const food = menu.filter(([, category]) => category >= 4);
  const waste = sortedDates(random, 180, FIRST_DAY, LAST_DAY).map((day) => [
    random.favour(food)[0],
    day,
    random.between(1, 5),
    random.favour(['expired', 'dropped', 'wrong_order']),
  ]);
  const expenses = Array.from({ length: 18 }, (_, month) => new Date(Date.UTC(2024, month, 5))).flatMap((date) =>
    bills.map(([payee, kind, least, most]) => {
      return [date.toISOString().slice(0, 10), payee, kind, random.between(least * 100, most * 100) / 100];
    }),
  );
  return {
    staff,
    categories,
    menu_items: menu,
    loyalty_members: numbered(members),
    waste_log: numbered(waste),
    expenses: numbered(expenses),
    ...trading(random),
  };
}

/** A café's till: snake_case, `id` keys, no declared foreign keys, stored totals and timestamps. */
export const cafe: Shop = { schema, tables };
