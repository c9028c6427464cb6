import { seededRandom, type Random } from '../../../seeds/random.ts';
import type { Row } from '../../../seeds/write-database.ts';
import { addDays, basket, chance, dateBetween, money, people, rowsOf, sortedDates, type Shop } from '../kit.ts';

const schema = `
CREATE TABLE tblDept (dept_code TEXT PRIMARY KEY, dept_name TEXT NOT NULL);
CREATE TABLE tblSupplier (supp_code TEXT PRIMARY KEY, supp_name TEXT NOT NULL, supp_tel TEXT NOT NULL,
  lead_days INTEGER NOT NULL);
CREATE TABLE tblProduct (prod_code TEXT PRIMARY KEY, prod_desc TEXT NOT NULL, dept_code TEXT NOT NULL REFERENCES tblDept,
  supp_code TEXT NOT NULL REFERENCES tblSupplier, cost_price NUMERIC NOT NULL, sell_price NUMERIC NOT NULL,
  stock_qty INTEGER NOT NULL, reorder_lvl INTEGER NOT NULL);
CREATE TABLE tblCustomer (acct_no TEXT PRIMARY KEY, cust_name TEXT NOT NULL, cust_email TEXT, cust_town TEXT NOT NULL,
  loyalty_yn TEXT NOT NULL, join_date DATE NOT NULL);
CREATE TABLE tblStaff (staff_code TEXT PRIMARY KEY, staff_name TEXT NOT NULL, job_title TEXT NOT NULL,
  start_date DATE NOT NULL);
CREATE TABLE tblOrder (ord_no INTEGER PRIMARY KEY, ord_date DATE NOT NULL, acct_no TEXT NOT NULL REFERENCES tblCustomer,
  served_by TEXT NOT NULL REFERENCES tblStaff, ord_type TEXT NOT NULL, pay_method TEXT NOT NULL, paid_date DATE,
  ord_total NUMERIC NOT NULL);
CREATE TABLE tblOrderLine (ord_no INTEGER NOT NULL REFERENCES tblOrder, line_no INTEGER NOT NULL,
  prod_code TEXT NOT NULL REFERENCES tblProduct, qty INTEGER NOT NULL, price_each NUMERIC NOT NULL,
  line_total NUMERIC NOT NULL, PRIMARY KEY (ord_no, line_no));`;

const tblDept = rowsOf(`
  DOG|Dog
  CAT|Cat
  SML|Small Animal
  BRD|Wild Bird
  AQU|Aquatics
  REP|Reptile`);
const tblSupplier = rowsOf(`
  DAL|Dalesway Feeds|01632 960114|3
  PAW|Paws & Claws Trading|01632 960237|5
  MEA|Meadowbank Mill|01632 960342|4
  BLU|Blue Lagoon Imports|01632 960458|14
  NOR|Nordpfote GmbH|01632 960571|21`);
const tblProduct = rowsOf<[string, string, string, string, number, number, number, number]>(`
  P101|Chicken Kibble 12kg|DOG|DAL|27.4|42.99|46|20
  P102|Clumping Litter 10L|CAT|PAW|5.1|9.49|88|30
  P103|Sunflower Hearts 2kg|BRD|MEA|3.6|6.75|14|25
  P104|Dental Chews|DOG|DAL|2.2|4.99|130|40
  P105|Salmon Pâté Tins|CAT|DAL|6.8|11.5|72|24
  P106|Timothy Hay|SML|MEA|2.9|5.95|51|20
  P107|Goldfish Flakes|AQU|BLU|1.7|3.85|37|12
  P108|Suet Balls|BRD|MEA|2.4|4.5|95|30
  P109|Puppy Training Pads|DOG|PAW|6.3|12.25|7|10
  P110|Rabbit Pellets 4kg|SML|MEA|5.5|9.95|33|15
  P111|Rope Tug Toy|DOG|PAW|2.6|7.25|28|8
  P112|Scratching Post|CAT|NOR|16.5|32|9|4
  P113|Tap Water Conditioner|AQU|BLU|3.9|8.4|0|6
  P114|Retractable Lead|DOG|NOR|9.8|21.5|17|6
  P115|Catnip Mouse|CAT|PAW|0.9|2.99|64|15
  P116|Heat Lamp|REP|BLU|11.2|23.75|3|5
  P117|Hamster Wheel|SML|PAW|4.1|8.99|12|4
  P118|Squirrel-Proof Feeder|BRD|NOR|13.4|26.5|11|5
  P119|Memory Foam Bed|DOG|NOR|34|69|6|3
  P120|Aquarium Starter Kit|AQU|BLU|52|89|4|2
  P121|Calcium Dust|REP|BLU|2.8|6.2|19|5
  P122|Two-Storey Hutch|SML|NOR|88|149|2|1
  P123|Glass Vivarium|REP|BLU|71|125|3|1`);
const tblStaff = rowsOf<[string, string, string, string]>(`
  BH|Bronwen Hale|Manager|2016-04-11
  IM|Idris Malik|Sales Assistant|2019-09-02
  ST|Siobhán Tierney|Supervisor|2018-02-19
  GO|Gareth Oakes|Driver|2021-06-07
  LP|Lena Petrova|Sales Assistant|2022-10-17`);
const TOWNS = ['Skipton', 'Keighley', 'Ilkley', 'Silsden', 'Burley-in-Wharfedale', 'Grassington'];
const [FIRST_DAY, LAST_DAY] = ['2023-01-03', '2025-07-31'];

function orders(random: Random, customers: Row[]) {
  const [tblOrder, tblOrderLine]: [Row[], Row[]] = [[], []];
  for (const day of sortedDates(random, 3000, FIRST_DAY, LAST_DAY)) {
    const order = 10_001 + tblOrder.length;
    let total = 0;
    for (const [index, [product, , , , , listed]] of basket(random, tblProduct.slice(0, -2), 4).entries()) {
      const quantity = listed > 25 ? 1 : random.favour([1, 2, 3, 4, 6]);
      const price = day < '2024-03' ? money(listed * 0.95) : listed;
      tblOrderLine.push([order, index + 1, product, quantity, price, money(quantity * price)]);
      total += quantity * price;
    }
    const [account] = random.favour(customers.filter((row) => row[5]! <= day));
    const type = random.favour(['COUNTER', 'DELIVERY', 'CLICK & COLLECT']);
    const method = random.favour(['CARD', 'CASH', 'ON ACCOUNT']);
    const due = method === 'ON ACCOUNT' ? addDays(day, random.between(5, 40)) : day;
    const unpaid = due > LAST_DAY || (method === 'ON ACCOUNT' && chance(random, 0.03));
    tblOrder.push([order, day, account!, random.favour(tblStaff)[0], type, method, unpaid ? null : due, money(total)]);
  }
  return { tblOrder, tblOrderLine };
}

function tables(): Record<string, Row[]> {
  const random = seededRandom(419);
  const tblCustomer = people(random, 260, ['Renée Holroyd', 'Malcolm Thwaite']).map(({ name, email }, index) => [
    `A${1001 + index}`,
    name,
    chance(random, 0.14) ? null : email,
    random.favour(TOWNS),
    chance(random, 0.4) ? 'Y' : 'N',
    dateBetween(random, '2020-01-01', index < 70 ? FIRST_DAY : LAST_DAY),
  ]);
  return { tblDept, tblSupplier, tblProduct, tblCustomer, tblStaff, ...orders(random, tblCustomer) };
}

/** A pet supplies shop on an old desktop database: prefixed tables, clipped column names, text keys and Y/N flags. */
export const petshop: Shop = { schema, tables };
