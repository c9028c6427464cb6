import { seededRandom, type Random } from '../../../seeds/random.ts';
import type { Row } from '../../../seeds/write-database.ts';
import { append, atHour, basket, chance, dateBetween, favouredKey, money } from '../kit.ts';
import { numbered, people, rowsOf, sortedDates, type Shop } from '../kit.ts';

const schema = `
CREATE TABLE Producer (ProducerId INTEGER PRIMARY KEY, Name TEXT NOT NULL, Region TEXT NOT NULL, Country TEXT NOT NULL);
CREATE TABLE Style (StyleId INTEGER PRIMARY KEY, Name TEXT NOT NULL);
CREATE TABLE Wine (WineId INTEGER PRIMARY KEY, Name TEXT NOT NULL, ProducerId INTEGER NOT NULL REFERENCES Producer,
  StyleId INTEGER NOT NULL REFERENCES Style, Vintage INTEGER, Abv REAL NOT NULL, ShelfPrice REAL NOT NULL,
  BottlesOnHand INTEGER NOT NULL);
CREATE TABLE Customer (CustomerId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Email TEXT,
  Town TEXT NOT NULL, AccountType TEXT NOT NULL, OpenedOn TEXT NOT NULL);
CREATE TABLE Staff (StaffId INTEGER PRIMARY KEY, FirstName TEXT NOT NULL, LastName TEXT NOT NULL, Role TEXT NOT NULL);
CREATE TABLE Sale (SaleId INTEGER PRIMARY KEY, SoldAt DATETIME NOT NULL, CustomerId INTEGER NOT NULL REFERENCES Customer,
  StaffId INTEGER NOT NULL REFERENCES Staff, Channel TEXT NOT NULL, CarriageCharge REAL NOT NULL, Total REAL NOT NULL);
CREATE TABLE SaleItem (SaleId INTEGER NOT NULL REFERENCES Sale, WineId INTEGER NOT NULL REFERENCES Wine,
  Quantity INTEGER NOT NULL, UnitPrice REAL NOT NULL, PRIMARY KEY (SaleId, WineId));
CREATE TABLE Tasting (TastingId INTEGER PRIMARY KEY, Title TEXT NOT NULL, HeldOn TEXT NOT NULL, Capacity INTEGER NOT NULL);
CREATE TABLE TastingBooking (BookingId INTEGER PRIMARY KEY, TastingId INTEGER NOT NULL REFERENCES Tasting,
  CustomerId INTEGER NOT NULL REFERENCES Customer, Seats INTEGER NOT NULL);`;

const Producer = rowsOf(`
  1|Bodegas Montaña|Rioja|Spain
  2|Château Bellerive|Bordeaux|France
  3|Kea Ridge|Marlborough|New Zealand
  4|Cantina San Vito|Veneto|Italy
  5|Domaine des Cigales|Provence|France
  6|Weingut Kühn|Mosel|Germany
  7|Quinta do Açor|Douro|Portugal
  8|Coyote Creek|California|USA
  9|Maison Perrault|Champagne|France`);
const Style = numbered([['Red'], ['White'], ['Rosé'], ['Sparkling'], ['Fortified'], ['Dessert']]);
const Wine = rowsOf<[number, string, number, number, number | null, number, number, number]>(`
  1|Rioja Crianza|1|1|2020|13.5|12.95|240
  2|Sauvignon Blanc|3|2|2022|12.5|13.5|186
  3|Prosecco Extra Dry|4|4||11|11.25|204
  4|Côtes de Provence|5|3|2022|12.5|15.75|90
  5|Saint-Émilion Grand Cru|2|1|2018|14|34|48
  6|Pinot Grigio|4|2|2022|12|9.95|132
  7|Old Vine Zinfandel|8|1|2020|15|19.5|54
  8|Gewürztraminer|6|2|2021|13|17.25|9
  9|Champagne Brut|9|4||12|42|66
  10|Tawny Port|7|5||20|24.5|30
  11|Riesling Kabinett|6|2|2021|8.5|16.4|0
  12|Pinot Noir|3|1|2021|13.5|22|41
  13|Rosado|1|3|2022|13|10.5|75
  14|Amarone|4|1|2017|15.5|46|11
  15|Chardonnay|8|2|2021|14|21|38
  16|Sauternes|2|6|2016|13.5|29|17
  17|Douro Tinto|7|1|2019|14|14.2|62
  18|Blanc de Blancs|9|4|2014|12|78|5
  19|Eiswein|6|6|2018|7|64|12
  20|Colheita Port|7|5|1997|20|85|6`);
const Staff = rowsOf(`
  1|Imogen|Thorne|Manager
  2|Rafael|Duarte|Sales Assistant
  3|Chloé|Marchand|Sales Assistant
  4|Douglas|Kerr|Cellar Hand`);
const Tasting = rowsOf(`
  1|Spanish Night|2023-05-18|40
  2|Port & Cheese|2023-11-23|36
  3|New World Whites|2024-04-11|40
  4|Summer Fizz|2024-07-04|48
  5|Bordeaux Masterclass|2025-02-20|36`);
const TOWNS = ['Ludlow', 'Leominster', 'Tenbury Wells', 'Craven Arms', "Bishop's Castle", 'Hay-on-Wye'];
const [FIRST_DAY, LAST_DAY] = ['2023-01-03', '2025-09-30'];

function sales(random: Random, customers: Row[]) {
  const [Sale, SaleItem]: [Row[], Row[]] = [[], []];
  const times = sortedDates(random, 2600, FIRST_DAY, LAST_DAY).map((day) =>
    atHour(random, day, random.between(10, 18)),
  );
  for (const time of times.sort()) {
    const customer = random.favour(customers.filter((row) => row[6]! <= time));
    const channel = random.favour(['Shop', 'Web', 'Phone']);
    const carriage = channel === 'Shop' ? 0 : random.pick([4.95, 7.95]);
    let total = carriage;
    for (const [wine, , , , , , shelf] of basket(random, Wine.slice(0, -2), 4)) {
      const quantity = random.favour([1, 2, 3, 6, 12]);
      const price = quantity >= 6 ? money(shelf * 0.9) : shelf;
      SaleItem.push([Sale.length + 1, wine, quantity, price]);
      total += quantity * price;
    }
    append(Sale, [time, customer[0]!, favouredKey(random, Staff.length), channel, carriage, money(total)]);
  }
  return { Sale, SaleItem };
}

function tables(): Record<string, Row[]> {
  const random = seededRandom(211);
  const regulars = ['Zoë Pemberton', 'Alastair Crewe', 'Marion Tibbs'];
  const Customer = numbered(
    people(random, 220, regulars).map(({ first, last, email }, index) => [
      first,
      last,
      chance(random, 0.1) ? null : email,
      random.favour(TOWNS),
      chance(random, 0.15) ? 'Trade' : 'Private',
      dateBetween(random, '2020-01-01', index < 60 ? FIRST_DAY : LAST_DAY),
    ]),
  );
  const bookings = Tasting.flatMap(([tasting]) => {
    const guests = new Set(Array.from({ length: random.between(8, 12) }, () => favouredKey(random, 60)));
    return [...guests].map((guest) => [tasting!, guest, random.between(1, 3)]);
  });
  return {
    Producer,
    Style,
    Wine,
    Customer,
    Staff,
    ...sales(random, Customer),
    Tasting,
    TastingBooking: numbered(bookings),
  };
}

/** A wine merchant: PascalCase names, accented values, and a carriage charge inside each sale's total. */
export const vintner: Shop = { schema, tables };
