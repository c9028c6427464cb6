import { seededRandom, type Random } from '../../../seeds/random.ts';
import type { Row } from '../../../seeds/write-database.ts';
import { addDays, append, atHour, basket, chance, dateBetween, favouredKey, money } from '../kit.ts';
import { numbered, people, rowsOf, sortedDates, type Shop } from '../kit.ts';

const schema = `
CREATE TABLE dept (dept_code TEXT PRIMARY KEY, dept_name TEXT NOT NULL);
CREATE TABLE supplier (supp_id INTEGER PRIMARY KEY, supp_name TEXT NOT NULL, country TEXT NOT NULL, lead_days INTEGER NOT NULL);
CREATE TABLE stock_item (plu INTEGER PRIMARY KEY, item_desc TEXT NOT NULL, dept_code TEXT NOT NULL REFERENCES dept,
  supp_id INTEGER NOT NULL REFERENCES supplier, retail_price REAL NOT NULL, qty_in_stock INTEGER NOT NULL, barcode TEXT);
CREATE TABLE club_member (card_no INTEGER PRIMARY KEY, member_name TEXT NOT NULL, email TEXT, town TEXT NOT NULL,
  join_date TEXT NOT NULL, points_bal INTEGER NOT NULL, mail_opt_in TEXT NOT NULL);
CREATE TABLE cashier (cashier_id INTEGER PRIMARY KEY, cashier_name TEXT NOT NULL);
CREATE TABLE sale_header (receipt_no INTEGER PRIMARY KEY, sale_time TEXT NOT NULL, till_no INTEGER NOT NULL,
  cashier_id INTEGER NOT NULL REFERENCES cashier, card_no INTEGER REFERENCES club_member, tender_type TEXT NOT NULL,
  sale_total REAL NOT NULL);
CREATE TABLE sale_line (receipt_no INTEGER NOT NULL REFERENCES sale_header, line_no INTEGER NOT NULL,
  plu INTEGER NOT NULL REFERENCES stock_item, qty INTEGER NOT NULL, unit_price REAL NOT NULL, disc_amt REAL NOT NULL,
  line_total REAL NOT NULL, PRIMARY KEY (receipt_no, line_no));
CREATE TABLE home_delivery (delivery_id INTEGER PRIMARY KEY, receipt_no INTEGER NOT NULL REFERENCES sale_header,
  town TEXT NOT NULL, delivered_date TEXT, van_cost REAL NOT NULL);
CREATE TABLE write_off (write_off_id INTEGER PRIMARY KEY, plu INTEGER NOT NULL REFERENCES stock_item,
  write_off_date TEXT NOT NULL, qty INTEGER NOT NULL, reason TEXT NOT NULL);`;

const dept = rowsOf(`
  HP|Hardy Plants
  IN|Houseplants
  SB|Seeds & Bulbs
  GM|Compost & Bark
  TL|Tools
  PT|Pots & Planters
  OF|Outdoor Furniture`);
const supplier = rowsOf(`
  1|Fenland Nurseries|UK|3
  2|Van der Meer Bloembollen|Netherlands|10
  3|Greenacre Growing Media|UK|5
  4|Hallam & Sons|UK|7
  5|Cerâmica do Minho|Portugal|28
  6|Kwekerij De Linde|Netherlands|6
  7|Nordhave Living|Denmark|35`);
const items = rowsOf<[number, string, string, number, number, number]>(`
  101|Multi-Purpose Compost 50L|GM|3|7.49|310
  102|Lavender Hidcote|HP|1|6.99|140
  103|Tulip Bulbs Mixed|SB|2|5.49|220
  104|Fuchsia Mrs Popple|HP|1|8.49|64
  105|Terracotta Pot 30cm|PT|5|12.99|85
  106|Monstera Deliciosa|IN|6|24.99|18
  107|Tomato Seeds|SB|1|2.79|175
  108|Bark Chippings 60L|GM|3|8.99|96
  109|Bypass Secateurs|TL|4|18.5|27
  110|Phalaenopsis Orchid|IN|6|14.99|33
  111|Hydrangea Annabelle|HP|1|16.99|41
  112|Daffodil Bulbs|SB|2|4.99|0
  113|Ericaceous Compost 40L|GM|3|8.29|58
  114|Glazed Planter Blue|PT|5|34|12
  115|Border Spade|TL|4|32|8
  116|Peace Lily|IN|6|11.99|22
  117|Japanese Maple|HP|6|49|7
  118|Watering Can 9L|TL|4|10.99|0
  119|Café Bistro Set|OF|7|189|4
  120|Teak Bench|OF|7|329|3
  121|Cantilever Parasol|OF|7|145|5
  122|Long-Reach Lopper|TL|4|44|6
  123|Strawberry Tower|PT|5|39|11`);
const cashier = numbered([['Renée Ashby'], ['Tom Garrod'], ['Philippa Cole'], ['Aled Pryce'], ['Mei Chan']]);
const TOWNS = ['Ely', 'St. Ives', 'Newmarket', "King's Lynn", 'Soham', 'Bury St Edmunds'];
const [FIRST_DAY, LAST_DAY] = ['2023-03-01', '2025-10-31'];
const MEMBERS = 300;

function sales(random: Random, members: Row[]) {
  const [sale_header, sale_line, home_delivery]: [Row[], Row[], Row[]] = [[], [], []];
  const times = sortedDates(random, 4200, FIRST_DAY, LAST_DAY).map((day) => atHour(random, day, random.between(9, 17)));
  for (const time of times.sort()) {
    const [receipt, day] = [20001 + sale_header.length, time.slice(0, 10)];
    const member = random.favour(members);
    const card = chance(random, 0.5) && member[4]! <= day ? member[0]! : null;
    let total = 0;
    for (const [index, [plu, , , , retail]] of basket(random, items.slice(0, -2), 4).entries()) {
      const quantity = retail > 30 ? 1 : random.favour([1, 2, 3, 4, 6]);
      const price = day < '2024-03' ? money(retail * 0.95) : retail;
      const discount = chance(random, card ? 0.3 : 0.05) ? money(quantity * price * 0.1) : 0;
      const amount = money(quantity * price - discount);
      sale_line.push([receipt, index + 1, plu, quantity, price, discount, amount]);
      total += amount;
    }
    const tender = random.favour(['CARD', 'CARD', 'CASH', 'GIFT_VCHR']);
    append(
      sale_header,
      [time, favouredKey(random, 3), favouredKey(random, cashier.length), card, tender, money(total)],
      20001,
    );
    if (total < 100 || !chance(random, 0.4)) continue;
    const delivered = addDays(day, random.between(1, 12));
    const town = card ? member[3]! : random.favour(TOWNS);
    append(home_delivery, [receipt, town, delivered > LAST_DAY ? null : delivered, random.between(600, 1900) / 100]);
  }
  return { sale_header, sale_line, home_delivery };
}

function tables(): Record<string, Row[]> {
  const random = seededRandom(83);
  const regulars = ['Agnès Whitlock', 'Malcolm Featherstone', "Bridget O'Dwyer"];
  const members = people(random, MEMBERS, regulars).map(({ name, email }, index) => [
    name,
    index >= regulars.length && chance(random, 0.12) ? null : email,
    random.favour(TOWNS),
    dateBetween(random, '2021-01-01', index < regulars.length ? FIRST_DAY : '2025-09-30'),
    random.between(0, 2400),
    chance(random, 0.6) ? 'Y' : 'N',
  ]);
  const club_member = numbered(members, 7001);
  const stock_item = items.map((item) => [...item, chance(random, 0.2) ? null : `2000000000${item[0]}`]);
  const plants = items.filter(([, , code]) => code === 'HP' || code === 'IN');
  const losses = sortedDates(random, 160, FIRST_DAY, LAST_DAY).map((day) => [
    random.favour(plants)[0],
    day,
    random.between(1, 9),
    random.favour(['DRIED_OUT', 'FROST', 'PESTS', 'DAMAGED']),
  ]);
  return {
    dept,
    supplier,
    stock_item,
    club_member,
    cashier,
    ...sales(random, club_member),
    write_off: numbered(losses),
  };
}

/** A garden centre's till: clipped snake_case names, coded values, and most sales to nobody in particular. */
export const garden: Shop = { schema, tables };
