import { seededRandom, type Random } from '../../../seeds/random.ts';
import type { Row } from '../../../seeds/write-database.ts';
import { addDays, append, atHour, basket, chance, favouredKey, money } from '../kit.ts';
import { numbered, people, rowsOf, sortedDates, type Shop } from '../kit.ts';

const schema = `
CREATE TABLE Client (ClientNo INTEGER PRIMARY KEY, Forename TEXT NOT NULL, Surname TEXT NOT NULL, Town TEXT NOT NULL,
  Mobile TEXT, IsTrade INTEGER NOT NULL);
CREATE TABLE Vehicle (VehicleNo INTEGER PRIMARY KEY, ClientNo INTEGER NOT NULL REFERENCES Client,
  RegPlate TEXT NOT NULL UNIQUE, Make TEXT NOT NULL, Model TEXT NOT NULL, BuildYear INTEGER NOT NULL, Fuel TEXT NOT NULL);
CREATE TABLE Technician (TechNo INTEGER PRIMARY KEY, FullName TEXT NOT NULL, Grade TEXT NOT NULL, StartDate DATE NOT NULL);
CREATE TABLE Vendor (VendorNo INTEGER PRIMARY KEY, VendorName TEXT NOT NULL, Phone TEXT NOT NULL);
CREATE TABLE Part (PartNo INTEGER PRIMARY KEY, Description TEXT NOT NULL, PartGroup TEXT NOT NULL,
  VendorNo INTEGER NOT NULL REFERENCES Vendor, CostPrice NUMERIC NOT NULL, SellPrice NUMERIC NOT NULL,
  QtyOnHand INTEGER NOT NULL, MinQty INTEGER NOT NULL);
CREATE TABLE Operation (OperationNo INTEGER PRIMARY KEY, Description TEXT NOT NULL, BookHours NUMERIC NOT NULL);
CREATE TABLE JobCard (JobNo INTEGER PRIMARY KEY, VehicleNo INTEGER NOT NULL REFERENCES Vehicle, DateIn DATETIME NOT NULL,
  PromisedDate DATE NOT NULL, DateCollected DATETIME, Mileage INTEGER NOT NULL, JobTotal NUMERIC NOT NULL);
CREATE TABLE JobLabour (JobNo INTEGER NOT NULL REFERENCES JobCard, OperationNo INTEGER NOT NULL REFERENCES Operation,
  TechNo INTEGER NOT NULL REFERENCES Technician, Hours NUMERIC NOT NULL, ChargeRate NUMERIC NOT NULL,
  PRIMARY KEY (JobNo, OperationNo));
CREATE TABLE JobPart (JobNo INTEGER NOT NULL REFERENCES JobCard, PartNo INTEGER NOT NULL REFERENCES Part,
  Qty INTEGER NOT NULL, PriceEach NUMERIC NOT NULL, PRIMARY KEY (JobNo, PartNo));`;

const Technician = rowsOf(`
  1|Seán Doherty|Master|2014-03-03
  2|Marta Wójcik|Senior|2018-09-10
  3|Colin Firbank|Senior|2020-01-06
  4|Imran Sheikh|Junior|2022-05-16
  5|Becky Thwaite|Apprentice|2022-09-05`);
const Vendor = rowsOf(`
  1|Pennine Motor Factors|01632 960114
  2|Brake & Clutch Direct|01632 960382
  3|Treadwell Tyres Ltd|01632 960527
  4|Voltaic Auto Electrics|01632 960745`);
const Part = rowsOf<[number, string, string, number, number, number, number, number]>(`
  1|Engine Oil 5W-30 5L|Servicing|1|21|44|38|15
  2|Oil Filter|Servicing|1|4.2|11.5|26|12
  3|Pollen Filter|Servicing|1|6.1|17|5|8
  4|Spark Plug|Servicing|4|3.4|9.25|44|16
  5|Front Pad Set|Brakes|2|19|48|9|6
  6|Front Disc|Brakes|2|27|61|3|4
  7|DOT 4 Fluid 1L|Brakes|1|4.8|12|14|5
  8|205/55 R16 Summer|Tyres|3|46|79|22|8
  9|225/45 R17 All-Season|Tyres|3|71|118|6|8
  10|Battery 70Ah|Electrical|4|62|124|7|3
  11|Alternator|Electrical|4|131|245|0|1
  12|Clutch Kit|Drivetrain|2|118|236|2|2
  13|Timing Belt Kit|Engine|1|74|158|4|2
  14|Water Pump|Engine|1|38|86|3|2
  15|Catalytic Converter|Exhaust|1|210|395|1|0
  16|Rear Silencer|Exhaust|1|49|104|2|1`);
/** The last cell lists the parts that the work may use, each as `key x the most`. */
const operations = rowsOf<[number, string, number, string | null]>(`
  1|MOT Test|0.75|
  2|Full Service|2|1x1 2x1 3x1 4x4
  3|Tyre Fitting|0.5|8x4 9x2
  4|Brake Overhaul|1.5|5x1 6x2 7x1
  5|Diagnostic Check|1|
  6|Wheel Alignment|0.75|
  7|Charging System Repair|1.25|10x1 11x1
  8|Air-Con Regas|1|
  9|Cambelt Change|3.5|13x1 14x1
  10|Clutch Replacement|5|12x1`);
const CARS = rowsOf<[string, string]>(`
  Ford|Fiesta
  VW|Golf
  Vauxhall|Corsa
  Škoda|Octavia
  Ford|Transit
  Toyota|Yaris
  Citroën|Berlingo
  VW|Polo
  Mercedes-Benz|Sprinter
  Nissan|Qashqai
  Land Rover|Discovery`);
const TOWNS = ['Halifax', 'Hebden Bridge', 'Brighouse', 'Sowerby Bridge', 'Todmorden', 'Mytholmroyd'];
const LAST_DAY = '2025-09-30';
const CLIENTS = 260;
const VEHICLES = 350;

function vehicles(random: Random): Row[] {
  const letters = (count: number) =>
    Array.from({ length: count }, () => random.pick([...'ABDEFGHKLMNPRSTVWXY'])).join('');
  return Array.from({ length: VEHICLES }, (_, index) => {
    const year = random.between(2010, 2022);
    const owner = index < CLIENTS ? index + 1 : favouredKey(random, CLIENTS);
    const plate = `${letters(2)}${year - 2000} ${letters(3)}`;
    return [index + 1, owner, plate, ...random.favour(CARS), year, random.favour(['Petrol', 'Diesel', 'Hybrid'])];
  });
}

function jobs(random: Random) {
  const [JobCard, JobLabour, JobPart]: [Row[], Row[], Row[]] = [[], [], []];
  const odometers = new Map<number, number>();
  for (const day of sortedDates(random, 1700, '2023-01-03', LAST_DAY)) {
    const job = 5001 + JobCard.length;
    const [rate, priceLevel] = day < '2024-04' ? [58, 0.94] : [64, 1];
    let total = 0;
    for (const [operation, , bookHours, uses] of basket(random, operations, 3)) {
      const hours = bookHours + random.favour([0, 0.25, 0.5]);
      JobLabour.push([job, operation, favouredKey(random, Technician.length), hours, rate]);
      total += hours * rate;
      for (const use of uses ? basket(random, uses.split(' '), 4) : []) {
        const [part, most] = use.split('x').map(Number) as [number, number];
        const [quantity, price] = [random.between(1, most), money(Part[part - 1]![5] * priceLevel)];
        JobPart.push([job, part, quantity, price]);
        total += quantity * price;
      }
    }
    const vehicle = favouredKey(random, VEHICLES);
    const mileage = (odometers.get(vehicle) ?? random.between(12_000, 90_000)) + random.between(200, 2500);
    odometers.set(vehicle, mileage);
    const promised = addDays(day, random.favour([0, 1, 2, 3]));
    const left = addDays(promised, chance(random, 0.15) ? random.between(1, 5) : 0);
    const waiting = left > LAST_DAY || (day > '2025-09-15' && chance(random, 0.3));
    const collected = waiting ? null : atHour(random, left, random.between(15, 17));
    const arrived = atHour(random, day, random.between(8, 10));
    append(JobCard, [vehicle, arrived, promised, collected, mileage, money(total)], 5001);
  }
  return { JobCard, JobLabour, JobPart };
}

function tables(): Record<string, Row[]> {
  const random = seededRandom(71);
  const regulars = ['Zoë Hartley', 'Geoffrey Ackroyd', 'Siobhán McAllister'];
  const clients = people(random, CLIENTS, regulars).map(({ first, last }, index) => [
    first,
    last,
    random.favour(TOWNS),
    index >= regulars.length && chance(random, 0.08) ? null : `07700 900${100 + index}`,
    Number(chance(random, 0.12)),
  ]);
  const Operation = operations.map((cells) => cells.slice(0, 3));
  return { Client: numbered(clients), Vehicle: vehicles(random), Technician, Vendor, Part, Operation, ...jobs(random) };
}

/** A car workshop: singular PascalCase names, keys that end in `No`, and two kinds of line under one total. */
export const garage: Shop = { schema, tables };
