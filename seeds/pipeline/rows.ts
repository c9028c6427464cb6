import { seededRandom, type Random } from '../random.ts';
import type { Row } from '../write-database.ts';

type Tables = Record<string, Row[]>;

const BATCHES = 10;
const EVENTS_A_BATCH = 20;
const CUSTOMERS = 40;
const ROUTES = ['LHR-JFK', 'LHR-DXB', 'MAN-AMS', 'EDI-CDG', 'LGW-BCN', 'LHR-SIN'];
const CITIES = ['London', 'Dublin', 'Madrid', 'Oslo', 'Toronto'];
const TIERS = ['Basic', 'Plus', 'Elite'];

/** The planted faults, by the number of the event, order or customer that has each. */
const FAULTS = {
  resent: [4, 27, 28, 66, 90, 113, 150, 181],
  redelivered: [15, 72, 139],
  noCustomer: [9, 33, 48, 77, 102, 121, 144, 168, 195],
  unknownCustomer: [58, 160],
  negativeAmount: [12, 55, 59, 131, 177],
  missingAmount: [38, 95, 188],
  lostBeforeSilver: [64, 70, 149],
  notLoaded: [21, 85, 86, 172],
  loadedTwice: [44, 118],
  staleGoldBatch: 6,
  shortBatch: 9,
  sourceOnly: [7, 19, 42],
  targetOnly: [61, 62],
  wrongAmount: [11, 35],
  wrongStatus: [23, 50],
  withHistory: [3, 8, 14, 21, 30],
  twoCurrentRows: 30,
  moved: [5, 14, 26],
  promoted: [9, 33],
  newCustomers: [41, 42],
};

const numbersTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);
const dateOf = (batch: number) => `2026-03-${String(batch).padStart(2, '0')}`;
const next = (items: string[], item: string) => items[(items.indexOf(item) + 1) % items.length]!;

function bookingRows(random: Random): Tables {
  const bronze: Row[] = [];
  const quarantine: Row[] = [];
  const silver: Row[] = [];
  const facts: Row[] = [];
  const gold: Row[] = [];
  const batches: Row[] = [];
  for (const batch of numbersTo(BATCHES)) {
    const date = dateOf(batch);
    const amounts: number[] = [];
    for (const position of numbersTo(EVENTS_A_BATCH)) {
      const number = (batch - 1) * EVENTS_A_BATCH + position;
      const has = (fault: number[]) => fault.includes(number);
      const [event, booking, route] = [`E${1000 + number}`, 5000 + number, random.favour(ROUTES)];
      const customer = has(FAULTS.noCustomer)
        ? null
        : has(FAULTS.unknownCustomer)
          ? 900 + batch
          : random.between(1, CUSTOMERS);
      const fare = random.between(120, 1800) / 2;
      const amount = has(FAULTS.missingAmount) ? null : has(FAULTS.negativeAmount) ? -fare : fare;
      const ingest = (version: number, sent: number | null, minute: string) => {
        const time = `${date} ${String(position).padStart(2, '0')}:${minute}:00`;
        bronze.push([bronze.length, event, version, batch, booking, customer, route, sent, time]);
      };
      ingest(1, has(FAULTS.resent) ? fare + 25 : amount, '00');
      if (has(FAULTS.resent)) ingest(2, amount, '30');
      if (has(FAULTS.redelivered)) ingest(1, amount, '01');
      if (amount === null || amount < 0) {
        quarantine.push([event, batch, amount === null ? 'missing amount' : 'negative amount']);
      } else if (!has(FAULTS.lostBeforeSilver)) {
        silver.push([event, batch, booking, customer, route, amount, date]);
        amounts.push(amount);
        if (!has(FAULTS.notLoaded)) facts.push([booking, customer, amount, date]);
        if (has(FAULTS.loadedTwice)) facts.push([booking, customer, amount, date]);
      }
    }
    const counted = batch === FAULTS.staleGoldBatch ? amounts.slice(0, -2) : amounts;
    gold.push([date, counted.length, counted.reduce((sum, amount) => sum + amount)]);
    const short = batch === FAULTS.shortBatch;
    batches.push([batch, date, short ? 'failed' : 'completed', EVENTS_A_BATCH + (short ? 4 : 0), EVENTS_A_BATCH]);
  }
  return {
    batch_control: batches,
    bronze_events: bronze,
    quarantine_events: quarantine,
    silver_booking_events: silver,
    gold_daily_booking_metrics: gold,
    redshift_fact_orders: facts,
  };
}

function migratedOrderRows(random: Random): Tables {
  const source: Row[] = [];
  const target: Row[] = [];
  for (const number of numbersTo(62)) {
    const has = (fault: number[]) => fault.includes(number);
    const [id, amount] = [7000 + number, random.between(120, 1800) / 2];
    const status = random.favour(['ticketed', 'ticketed', 'flown', 'refunded']);
    if (!has(FAULTS.targetOnly)) source.push([id, amount, status]);
    if (has(FAULTS.sourceOnly)) continue;
    target.push([id, has(FAULTS.wrongAmount) ? amount * 100 : amount, has(FAULTS.wrongStatus) ? 'held' : status]);
  }
  return { source_orders: source, target_orders: target };
}

function customerRows(random: Random): Tables {
  const dimension: Row[] = [];
  const staged: Row[] = [];
  for (const id of [...numbersTo(CUSTOMERS), ...FAULTS.newCustomers]) {
    const has = (fault: number[]) => fault.includes(id);
    const [city, tier] = [random.pick(CITIES), random.favour(TIERS)];
    if (has(FAULTS.withHistory)) {
      const stillCurrent = id === FAULTS.twoCurrentRows;
      const oldCity = stillCurrent ? city : next(CITIES, next(CITIES, city));
      dimension.push([
        dimension.length + 1,
        id,
        oldCity,
        tier,
        '2025-01-01',
        stillCurrent ? null : '2025-09-01',
        Number(stillCurrent),
      ]);
    }
    if (!has(FAULTS.newCustomers)) {
      dimension.push([
        dimension.length + 1,
        id,
        city,
        tier,
        has(FAULTS.withHistory) ? '2025-09-01' : '2025-01-01',
        null,
        1,
      ]);
    }
    staged.push([id, has(FAULTS.moved) ? next(CITIES, city) : city, has(FAULTS.promoted) ? next(TIERS, tier) : tier]);
  }
  return { dim_customer: dimension, staged_customer: staged };
}

export function pipelineRows(): Tables {
  const random = seededRandom(747);
  return { ...bookingRows(random), ...migratedOrderRows(random), ...customerRows(random) };
}
