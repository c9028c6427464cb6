import { seededRandom, type Random } from '../../../seeds/random.ts';
import type { Row } from '../../../seeds/write-database.ts';
import { addDays, append, atHour, basket, chance, dateBetween, favouredKey, money } from '../kit.ts';
import { numbered, people, rowsOf, sortedDates, type Shop } from '../kit.ts';

const schema = `
CREATE TABLE Customers (CustomerId INTEGER PRIMARY KEY, FullName NVARCHAR(100) NOT NULL, Email NVARCHAR(100) NOT NULL,
  Phone NVARCHAR(20), City NVARCHAR(50) NOT NULL, CountryCode CHAR(2) NOT NULL, AcceptsMarketing BIT NOT NULL,
  CreatedAt DATETIME NOT NULL);
CREATE TABLE Categories (CategoryId INTEGER PRIMARY KEY, Name NVARCHAR(50) NOT NULL);
CREATE TABLE Brands (BrandId INTEGER PRIMARY KEY, Name NVARCHAR(50) NOT NULL);
CREATE TABLE Products (ProductId INTEGER PRIMARY KEY, Title NVARCHAR(100) NOT NULL,
  CategoryId INTEGER NOT NULL REFERENCES Categories(CategoryId), BrandId INTEGER NOT NULL REFERENCES Brands(BrandId),
  Price NUMERIC(8,2) NOT NULL);
CREATE TABLE ProductVariants (VariantId INTEGER PRIMARY KEY, ProductId INTEGER NOT NULL REFERENCES Products(ProductId),
  Sku NVARCHAR(20) NOT NULL UNIQUE, Size NVARCHAR(10) NOT NULL, Color NVARCHAR(20) NOT NULL, StockQty INTEGER NOT NULL);
CREATE TABLE Coupons (CouponId INTEGER PRIMARY KEY, Code NVARCHAR(20) NOT NULL, PercentOff INTEGER NOT NULL,
  ExpiresOn DATE);
CREATE TABLE Orders (OrderId INTEGER PRIMARY KEY, CustomerId INTEGER NOT NULL REFERENCES Customers(CustomerId),
  CouponId INTEGER REFERENCES Coupons(CouponId), PlacedAt DATETIME NOT NULL, Status NVARCHAR(12) NOT NULL,
  DiscountAmount NUMERIC(8,2) NOT NULL, ShippingFee NUMERIC(8,2) NOT NULL, GrandTotal NUMERIC(8,2) NOT NULL);
CREATE TABLE OrderItems (OrderItemId INTEGER PRIMARY KEY, OrderId INTEGER NOT NULL REFERENCES Orders(OrderId),
  VariantId INTEGER NOT NULL REFERENCES ProductVariants(VariantId), Quantity INTEGER NOT NULL,
  UnitPrice NUMERIC(8,2) NOT NULL);
CREATE TABLE Shipments (ShipmentId INTEGER PRIMARY KEY, OrderId INTEGER NOT NULL REFERENCES Orders(OrderId),
  Carrier NVARCHAR(20) NOT NULL, ShippedOn DATE NOT NULL, DeliveredOn DATE);
CREATE TABLE Reviews (ReviewId INTEGER PRIMARY KEY, ProductId INTEGER NOT NULL REFERENCES Products(ProductId),
  CustomerId INTEGER NOT NULL REFERENCES Customers(CustomerId), Rating INTEGER NOT NULL, Comment TEXT,
  PostedOn DATE NOT NULL);`;

const Categories = numbered([['T-Shirts'], ['Knitwear'], ['Outerwear'], ['Trousers'], ['Dresses'], ['Accessories']]);
const Brands = numbered([['Fjällvind'], ['Maison Éloise'], ['Oak & Anchor'], ['Plain Goods'], ['Studio Nº9']]);
const Products = rowsOf<[number, string, number, number, number]>(`
  1|Everyday Crew Tee|1|4|22
  2|Merino Roll Neck|2|1|89
  3|Slim Chinos|4|3|64
  4|Breton Stripe Top|1|2|38
  5|Ribbed Beanie|6|1|19.5
  6|Waxed Field Jacket|3|3|185
  7|Crêpe Midi Dress|5|2|112
  8|Piqué Polo|1|3|42
  9|Cable Cardigan|2|2|96
  10|Canvas Tote|6|4|16
  11|Packable Raincoat|3|1|128
  12|Wide Leg Cords|4|5|78
  13|Linen Shirt Dress|5|5|94
  14|Cashmere Scarf|6|2|72
  15|Down Parka|3|1|249
  16|Fleece Joggers|4|4|45
  17|Bouclé Sweater|2|5|105
  18|Leather Belt|6|3|34`);
const Coupons = rowsOf<[number, string, number, string | null]>(`
  1|WELCOME10|10|
  2|SPRING15|15|2024-05-31
  3|FRIENDS20|20|
  4|BLACKFRIDAY25|25|2024-12-02
  5|VIP30|30|2025-12-31
  6|COMEBACK12|12|2025-03-31`);
const places = rowsOf(`
  Portland|US
  Toronto|CA
  London|GB
  Los Angeles|US
  Montréal|CA
  Berlin|DE
  San Francisco|US
  Malmö|SE
  Bristol|GB
  Melbourne|AU`);
const COMMENTS = ['Fell apart quickly', 'Runs small', 'Fine for the price', 'Good fit', 'Wear it every week'];
const LAST_DAY = '2025-09-30';
const CUSTOMERS = 380;

function catalogue(random: Random) {
  const ProductVariants: Row[] = [];
  const variants = Products.flatMap(([product, , category, , price]) =>
    basket(random, ['Black', 'Navy', 'Grey', 'Olive', 'Écru'], 3).flatMap((color, colorIndex) =>
      (category === 6 ? ['One Size'] : ['S', 'M', 'L', 'XL']).map((size) => {
        const sku = `${100 + product}-${colorIndex + 1}-${size === 'One Size' ? 'OS' : size}`;
        const stock = chance(random, 0.07) ? 0 : random.between(1, 60);
        return { id: append(ProductVariants, [product, sku, size, color, stock]), product, price };
      }),
    ),
  );
  return { ProductVariants, variants };
}

function statusOf(random: Random, shipped: string, delivered: string): string {
  if (chance(random, 0.05)) return 'Cancelled';
  if (shipped > LAST_DAY) return 'Pending';
  if (delivered > LAST_DAY) return 'Shipped';
  return chance(random, 0.05) ? 'Refunded' : 'Delivered';
}

function tables(): Record<string, Row[]> {
  const random = seededRandom(53);
  const { ProductVariants, variants } = catalogue(random);
  const [Orders, OrderItems, Shipments, Reviews]: [Row[], Row[], Row[], Row[]] = [[], [], [], []];
  const firstOrders = new Map<number, string>();
  for (const day of sortedDates(random, 1200, '2023-03-01', LAST_DAY)) {
    const [order, customer] = [1001 + Orders.length, favouredKey(random, CUSTOMERS)];
    if (!firstOrders.has(customer)) firstOrders.set(customer, day);
    const shipped = addDays(day, random.between(1, 4));
    const delivered = addDays(shipped, random.between(2, 9));
    const [status, reviewed] = [statusOf(random, shipped, delivered), addDays(delivered, random.between(1, 20))];
    let goods = 0;
    for (const { id, product, price } of basket(random, variants, 3)) {
      const quantity = random.favour([1, 1, 1, 2, 3]);
      append(OrderItems, [order, id, quantity, price]);
      goods += quantity * price;
      if (status !== 'Delivered' || product > 16 || reviewed > LAST_DAY || chance(random, 0.8)) continue;
      const rating = random.favour([5, 4, 4, 3, 2, 1]);
      append(Reviews, [product, customer, rating, chance(random, 0.3) ? null : COMMENTS[rating - 1]!, reviewed]);
    }
    const onOffer = Coupons.slice(0, -1).filter(([, , , expires]) => expires === null || day <= expires);
    const [coupon, , percent] = chance(random, 0.28) ? random.favour(onOffer) : [null, null, 0];
    const [discount, fee] = [money((goods * percent) / 100), goods >= 120 ? 0 : 6.95];
    const placed = atHour(random, day, random.between(6, 23));
    Orders.push([order, customer, coupon, placed, status, discount, fee, money(goods - discount + fee)]);
    if (status === 'Cancelled' || status === 'Pending') continue;
    const carrier = random.favour(['UPS', 'DHL Express', 'FedEx']);
    append(Shipments, [order, carrier, shipped, status === 'Shipped' ? null : delivered]);
  }
  const regulars = ['Chloé Bélanger', 'Jonathan Pryor', 'Nuria Muñoz'];
  const accounts = people(random, CUSTOMERS, regulars).map(({ name, email }, index) => [
    name,
    email,
    chance(random, 0.3) ? null : `555-${1000 + index * 7}`,
    ...random.favour(places),
    Number(chance(random, 0.55)),
    atHour(random, dateBetween(random, '2023-01-01', addDays(firstOrders.get(index + 1) ?? LAST_DAY, -1)), 12),
  ]);
  const Customers = numbered(accounts);
  return { Customers, Categories, Brands, Products, ProductVariants, Coupons, Orders, OrderItems, Shipments, Reviews };
}

/** A clothes shop on the web: PascalCase, variants between orders and products, statuses and coupons. */
export const webshop: Shop = { schema, tables };
