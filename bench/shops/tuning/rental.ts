import { seededRandom, type Random } from '../../../seeds/random.ts';
import type { Row } from '../../../seeds/write-database.ts';
import { addDays, append, atHour, chance, dateBetween, favouredKey, money } from '../kit.ts';
import { numbered, people, rowsOf, sortedDates, type Shop } from '../kit.ts';

const schema = `
CREATE TABLE country (country_id INTEGER PRIMARY KEY, country VARCHAR(50) NOT NULL);
CREATE TABLE city (city_id INTEGER PRIMARY KEY, city VARCHAR(50) NOT NULL, country_id INT NOT NULL REFERENCES country);
CREATE TABLE address (address_id INTEGER PRIMARY KEY, street VARCHAR(80) NOT NULL, city_id INT NOT NULL REFERENCES city);
CREATE TABLE customer (customer_id INTEGER PRIMARY KEY, first_name VARCHAR(45) NOT NULL, last_name VARCHAR(45) NOT NULL,
  email VARCHAR(80), address_id INT NOT NULL REFERENCES address, active BOOLEAN NOT NULL, signup_date DATE NOT NULL);
CREATE TABLE branch (branch_id INTEGER PRIMARY KEY, name VARCHAR(45) NOT NULL, manager VARCHAR(80) NOT NULL);
CREATE TABLE category (category_id INTEGER PRIMARY KEY, name VARCHAR(30) NOT NULL);
CREATE TABLE equipment (equipment_id INTEGER PRIMARY KEY, name VARCHAR(80) NOT NULL,
  category_id INT NOT NULL REFERENCES category, daily_rate DECIMAL(6,2) NOT NULL, deposit DECIMAL(6,2) NOT NULL,
  replacement_cost DECIMAL(7,2) NOT NULL);
CREATE TABLE stock_unit (unit_id INTEGER PRIMARY KEY, equipment_id INT NOT NULL REFERENCES equipment,
  branch_id INT NOT NULL REFERENCES branch, condition VARCHAR(10) NOT NULL);
CREATE TABLE rental (rental_id INTEGER PRIMARY KEY, unit_id INT NOT NULL REFERENCES stock_unit,
  customer_id INT NOT NULL REFERENCES customer, rented_at DATETIME NOT NULL, due_date DATE NOT NULL, returned_at DATETIME,
  channel VARCHAR(10) NOT NULL);
CREATE TABLE payment (payment_id INTEGER PRIMARY KEY, rental_id INT NOT NULL REFERENCES rental,
  payment_type VARCHAR(12) NOT NULL, amount DECIMAL(7,2) NOT NULL, paid_at DATETIME NOT NULL);
CREATE TABLE repair (repair_id INTEGER PRIMARY KEY, unit_id INT NOT NULL REFERENCES stock_unit, reported_on DATE NOT NULL,
  fixed_on DATE, cost DECIMAL(7,2));`;

const country = numbered([
  ['Austria'],
  ['Germany'],
  ['Switzerland'],
  ['Czech Republic'],
  ['United States'],
  ['Poland'],
]);
const city = rowsOf<[number, string, number]>(`
  1|Innsbruck|1
  2|Nürnberg|2
  3|Salzburg|1
  4|Stuttgart|2
  5|Genève|3
  6|Kraków|6
  7|Brno|4
  8|Denver|5
  9|Sankt Pölten|1
  10|Basel|3
  11|New York|5
  12|Plzeň|4`);
const branch = rowsOf(`
  1|Lakeside|Theresa Moser
  2|Old Town|Florian Gruber
  3|Mühlbach Station|Nadia Kovač`);
const category = numbered([['Bikes'], ['E-Bikes'], ['Water Sports'], ['Camping'], ['Climbing'], ['Winter Sports']]);
const equipment = rowsOf<[number, string, number, number, number, number]>(`
  1|City Cruiser|1|16|50|480
  2|Trail Hardtail|1|28|100|1150
  3|Volt Tourer|2|42|200|2600
  4|Stand-Up Paddleboard|3|24|80|620
  5|Single Kayak|3|30|100|790
  6|Two-Person Tent|4|14|40|310
  7|Via Ferrata Kit|5|18|60|240
  8|Touring Skis|6|36|150|940
  9|Volt Cargo|2|55|300|4200
  10|Canadian Canoe|3|44|150|1380
  11|Snowshoes|6|11|30|170
  12|Randonnée Boots|6|15|60|450
  13|Family Tent|4|26|80|690
  14|Bouldering Pad|5|12|40|210
  15|Tandem|1|38|150|1720
  16|Camping Stove|4|6|20|85
  17|Ice Axe|5|7|30|120`);
const STREETS = ['Linden', 'Park', 'Castle', 'Garden', 'Bridge', 'Market', 'Forest', 'Meadow'];
const LAST_DAY = '2025-08-31';
const CUSTOMERS = 240;

interface Unit {
  id: number;
  rate: number;
  /** Null while it has not come back. */
  freeAfter: string | null;
}

function hires(random: Random, units: Unit[]) {
  const [rental, payment]: [Row[], Row[]] = [[], []];
  for (const day of sortedDates(random, 1500, '2023-06-01', LAST_DAY)) {
    const unit = random.favour(units.filter(({ freeAfter }) => freeAfter !== null && freeAfter < day));
    const days = random.favour([1, 2, 3, 4, 7]);
    const daysLate = chance(random, 0.14) ? random.between(1, 4) : 0;
    const back = addDays(day, days + daysLate);
    unit.freeAfter = back > LAST_DAY || chance(random, 0.004) ? null : back;
    const out = atHour(random, day, random.between(8, 17));
    const returned = unit.freeAfter && atHour(random, back, random.between(9, 18));
    const channel = random.favour(['walk-in', 'online', 'phone']);
    const id = append(rental, [unit.id, favouredKey(random, CUSTOMERS), out, addDays(day, days), returned, channel]);
    append(payment, [id, 'HIRE', days * unit.rate, out]);
    if (!returned) continue;
    if (daysLate) append(payment, [id, 'LATE_FEE', money(daysLate * unit.rate * 1.25), returned]);
    if (chance(random, 0.05)) append(payment, [id, 'DAMAGE', random.between(15, 140), returned]);
  }
  return { rental, payment };
}

function tables(): Record<string, Row[]> {
  const random = seededRandom(37);
  const address: Row[] = [];
  const regulars = ['Björn Åkesson', 'Katharina Leitner', 'Tomáš Dvořák', "Niall O'Rourke"];
  const customers = people(random, CUSTOMERS, regulars).map(({ first, last, email }, index) => [
    first,
    last,
    index >= regulars.length && chance(random, 0.09) ? null : email,
    append(address, [`${random.between(1, 120)} ${random.pick(STREETS)} Street`, random.favour(city)[0]]),
    Number(chance(random, 0.9)),
    dateBetween(random, '2023-01-01', '2023-05-31'),
  ]);
  const stock_unit: Row[] = [];
  const units = equipment.flatMap(([model, , , rate]) =>
    Array.from({ length: random.between(3, 8) }, () => {
      const id = append(stock_unit, [
        model,
        favouredKey(random, branch.length),
        random.favour(['good', 'fair', 'worn']),
      ]);
      return { id, rate, freeAfter: model === equipment.length ? null : '' };
    }),
  );
  const repairs = sortedDates(random, 130, '2023-07-01', '2025-08-15').map((day) => {
    const outcome = [addDays(day, random.between(1, 14)), random.between(800, 16000) / 100];
    return [
      favouredKey(random, units.length),
      day,
      ...(day > '2025-05' && chance(random, 0.5) ? [null, null] : outcome),
    ];
  });
  const [customer, repair] = [numbered(customers), numbered(repairs)];
  return { country, city, address, customer, branch, category, equipment, stock_unit, repair, ...hires(random, units) };
}

/** An outdoor hire business: singular names, long chains of keys, and the money in a table of its own. */
export const rental: Shop = { schema, tables };
