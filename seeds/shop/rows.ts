import { seededRandom, type Random } from '../random.ts';
import type { Row } from '../write-database.ts';
import { PRODUCTS, type Product } from './products.ts';

interface Order {
  /** Days since 1970. */
  day: number;
  customerId: number;
  status: string;
  lines: { product: Product; quantity: number }[];
  refund?: { day: number; reason: string };
}

const DAY_MS = 86_400_000;
const SEED = 1001;
const DAYS = 730;
const CUSTOMERS = 240;
/** Orders a day at the most, from January to December. */
const BUSIEST_DAY = [3, 2, 3, 3, 3, 2, 2, 3, 4, 3, 5, 5];

const FIRST_NAMES = `Sarah Oliver Amelia Harry Isla Mohammed Emily Jack Priya Thomas Grace Daniel Chloe Samuel Niamh
  Callum Aisha Owen Freya Tomasz Megan Kwame Hannah`.split(/\s+/);
const SURNAMES = `Jones Smith Patel Taylor Davies Wilson Khan Evans Campbell Walker Okafor Wright Murphy Hughes Chen
  Robinson Nowak Clarke Stewart`.split(/\s+/);
const CITIES = 'London Manchester Birmingham Leeds Glasgow Bristol Edinburgh Liverpool Cardiff Belfast'.split(' ');
const REASONS = ['Changed mind', 'Faulty', 'Damaged in transit', 'Wrong item'];

const productNamed = (name: string) => PRODUCTS.find((product) => product.name === name)!;
const isoDate = (day: number) => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** The manual and the suggested questions rely on this order, so it is there whatever the date. */
const KNOWN_ID = 1001;
const KNOWN_ORDER: Order = {
  day: Date.UTC(2026, 7, 3) / DAY_MS,
  customerId: 1,
  status: 'shipped',
  lines: [
    { product: productNamed('Mechanical keyboard'), quantity: 1 },
    { product: productNamed('USB-C cable'), quantity: 2 },
  ],
};

function randomOrder(random: Random, day: number, today: number): Order {
  const products = new Set(Array.from({ length: random.favour([1, 2, 3, 4]) }, () => random.favour(PRODUCTS)));
  const lines = [...products].map((product) => ({
    product,
    quantity: product.pence < 2000 ? random.favour([1, 2, 3]) : 1,
  }));
  const customerId = 1 + Math.floor(random.fraction() ** 1.5 * CUSTOMERS);
  const fate = random.fraction();
  const refund = { day: day + random.between(5, 25), reason: random.favour(REASONS) };
  if (fate < 0.04) return { day, customerId, lines, status: 'cancelled' };
  if (today - day < 4) return { day, customerId, lines, status: 'pending' };
  return { day, customerId, lines, status: 'shipped', refund: fate > 0.94 && refund.day <= today ? refund : undefined };
}

/** Each day has a seed of its own, so that building on a later day leaves the past as it was. */
function ordersUpTo(today: number): Order[] {
  const orders = [KNOWN_ORDER];
  for (let day = today - DAYS; day <= today; day++) {
    const random = seededRandom(SEED + day);
    const count = random.between(0, BUSIEST_DAY[new Date(day * DAY_MS).getUTCMonth()]!);
    for (let made = 0; made < (day === today ? Math.max(count, 1) : count); made++) {
      orders.push(randomOrder(random, day, today));
    }
  }
  return orders.toSorted((one, other) => one.day - other.day);
}

function customerRows(orders: Order[], today: number): Row[] {
  const random = seededRandom(SEED);
  return Array.from({ length: CUSTOMERS }, (_, index) => {
    // The lists' lengths share no factor, so no name comes twice.
    const name = `${FIRST_NAMES[index % FIRST_NAMES.length]} ${SURNAMES[index % SURNAMES.length]}`;
    const firstOrder = orders.find((order) => order.customerId === index + 1);
    const joined = (firstOrder?.day ?? today) - random.between(0, 30);
    const email = `${name.toLowerCase().replace(' ', '.')}@example.com`;
    return [index + 1, name, email, random.favour(CITIES), isoDate(joined)];
  });
}

export function shopRows(date: Date): Record<string, Row[]> {
  const today = Date.UTC(date.getFullYear(), date.getMonth(), date.getDate()) / DAY_MS;
  const history = ordersUpTo(today);
  const orders: Row[] = [];
  const items: Row[] = [];
  const refunds: Row[] = [];
  let nextId = Math.max(1, KNOWN_ID - history.indexOf(KNOWN_ORDER));
  for (const order of history) {
    if (nextId === KNOWN_ID) nextId++;
    const id = order === KNOWN_ORDER ? KNOWN_ID : nextId++;
    const pence = order.lines.map(({ product, quantity }) => product.pence * quantity);
    orders.push([id, order.customerId, isoDate(order.day), order.status, pence.reduce((sum, one) => sum + one) / 100]);
    for (const { product, quantity } of order.lines) {
      items.push([items.length + 1, id, product.id, quantity, product.pence / 100]);
    }
    if (order.refund) {
      refunds.push([refunds.length + 1, id, isoDate(order.refund.day), pence[0]! / 100, order.refund.reason]);
    }
  }
  return {
    customers: customerRows(history, today),
    products: PRODUCTS.map(({ id, name, category, pence, stock }) => [id, name, category, pence / 100, stock]),
    orders,
    order_items: items,
    refunds,
  };
}
