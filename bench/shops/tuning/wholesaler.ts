import { seededRandom } from '../../../seeds/random.ts';
import type { Row } from '../../../seeds/write-database.ts';
import { addDays, append, basket, chance, favouredKey, money, numbered } from '../kit.ts';
import { people, rowsOf, sortedDates, type Shop } from '../kit.ts';

const schema = `
CREATE TABLE offices (officeCode TEXT PRIMARY KEY, city TEXT NOT NULL, country TEXT NOT NULL, phone TEXT);
CREATE TABLE employees (employeeNumber INTEGER PRIMARY KEY, firstName TEXT NOT NULL, lastName TEXT NOT NULL,
  jobTitle TEXT NOT NULL, officeCode TEXT NOT NULL REFERENCES offices(officeCode),
  reportsTo INTEGER REFERENCES employees(employeeNumber), hireDate DATE NOT NULL);
CREATE TABLE customers (customerNumber INTEGER PRIMARY KEY, businessName TEXT NOT NULL, contactName TEXT,
  businessType TEXT NOT NULL, city TEXT NOT NULL, country TEXT NOT NULL, creditLimit DECIMAL(10,2) NOT NULL,
  salesRepNumber INTEGER REFERENCES employees(employeeNumber));
CREATE TABLE suppliers (supplierCode TEXT PRIMARY KEY, supplierName TEXT NOT NULL, country TEXT NOT NULL,
  leadTimeDays INTEGER NOT NULL);
CREATE TABLE productLines (lineCode TEXT PRIMARY KEY, lineName TEXT NOT NULL);
CREATE TABLE products (productCode TEXT PRIMARY KEY, productName TEXT NOT NULL,
  lineCode TEXT NOT NULL REFERENCES productLines(lineCode), supplierCode TEXT NOT NULL REFERENCES suppliers(supplierCode),
  quantityInStock INTEGER NOT NULL, buyPrice DECIMAL(10,2) NOT NULL, listPrice DECIMAL(10,2) NOT NULL);
CREATE TABLE orders (orderNumber INTEGER PRIMARY KEY, customerNumber INTEGER NOT NULL REFERENCES customers(customerNumber),
  orderDate DATE NOT NULL, requiredDate DATE NOT NULL, shippedDate DATE, status TEXT NOT NULL,
  deliveryCharge DECIMAL(10,2) NOT NULL);
CREATE TABLE orderLines (orderNumber INTEGER NOT NULL REFERENCES orders(orderNumber),
  productCode TEXT NOT NULL REFERENCES products(productCode), quantityOrdered INTEGER NOT NULL,
  priceEach DECIMAL(10,2) NOT NULL, PRIMARY KEY (orderNumber, productCode));
CREATE TABLE payments (paymentNumber INTEGER PRIMARY KEY, customerNumber INTEGER NOT NULL REFERENCES customers(customerNumber),
  paymentDate DATE NOT NULL, method TEXT NOT NULL, amount DECIMAL(10,2) NOT NULL);`;

const offices = rowsOf(`
  ROT|Rotterdam|Netherlands|+31 10 555 0140
  LYO|Lyon|France|+33 4 65 71 01 22
  DUS|Düsseldorf|Germany|+49 211 555 0187
  LEE|Leeds|United Kingdom|+44 113 496 0155`);
const employees = rowsOf(`
  1001|Marijke|de Wit|Managing Director|ROT||2023-01-02
  1002|Thierry|Lacroix|Sales Manager|LYO|1001|2023-01-02
  1003|Hélène|Moreau|Sales Rep|LYO|1002|2023-01-03
  1004|Jürgen|Weiß|Sales Rep|DUS|1002|2023-01-04
  1005|Tom|Ashworth|Sales Rep|LEE|1002|2023-01-05
  1006|Sanne|Bakker|Sales Rep|ROT|1002|2023-01-06
  1007|Iñigo|Serrano|Sales Rep|LYO|1002|2023-09-18
  1008|Ruth|Oyelaran|Bookkeeper|LEE|1001|2024-02-05
  1009|Pieter|Smit|Warehouse Lead|ROT|1001|2024-06-17
  1010|Amira|Saleh|Buyer|ROT|1001|2025-03-03`);
const suppliers = rowsOf(`
  OLV|Olivares del Sur|Spain|14
  MOL|Molino Ferrante|Italy|10
  FRO|Fromagerie Beaupré|France|4
  NOR|Nordkyst Seafood|Norway|6
  KAF|Kaffeehaus Brandt|Germany|7
  SPI|Harbour Spice Co.|United Kingdom|21
  PAK|GreenPak BV|Netherlands|3`);
const productLines = rowsOf(`
  OIL|Oils & Vinegars
  DRY|Pasta & Grains
  CHS|Cheese
  SEA|Seafood
  BEV|Coffee & Tea
  SPC|Herbs & Spices
  PKG|Packaging`);
const products = rowsOf<[string, string, string, string, number, number, number]>(`
  P101|Extra Virgin Olive Oil 5L|OIL|OLV|420|27.5|41
  P102|Espresso Beans 1kg|BEV|KAF|610|10.2|17.5
  P103|Arborio Rice 5kg|DRY|MOL|275|9.8|15.9
  P104|Gruyère Wedge 2kg|CHS|FRO|38|29|44.5
  P105|Smoked Salmon Side|SEA|NOR|54|21.4|33
  P106|Tagliatelle 3kg|DRY|MOL|330|6.1|10.4
  P107|Takeaway Cups x500|PKG|PAK|190|18|29.9
  P108|Balsamic Vinegar 1L|OIL|MOL|145|7.3|12.8
  P109|Comté 18 Months 1kg|CHS|FRO|0|17.6|27.5
  P110|Smoked Paprika 750g|SPC|OLV|96|5.4|9.6
  P111|King Prawns 2kg|SEA|NOR|22|24.9|38
  P112|Earl Grey Loose Leaf 1kg|BEV|SPI|71|11.5|19.8
  P113|Pizza Flour 25kg|DRY|MOL|510|16.2|24
  P114|Jalapeño Flakes 500g|SPC|SPI|64|4.2|7.9
  P115|Goat Log 1kg|CHS|FRO|47|9.9|16.4
  P116|Paper Napkins x2000|PKG|PAK|260|12.3|21
  P117|Anchovy Fillets 700g|SEA|OLV|0|8.8|14.6
  P118|Black Peppercorns 1kg|SPC|SPI|118|8.1|14.2
  P119|Decaf Filter Coffee 1kg|BEV|KAF|83|9.4|16.1
  P120|Sherry Vinegar 750ml|OIL|OLV|57|4.6|8.3
  P121|Saffron Threads 25g|SPC|SPI|12|61|98
  P122|Couscous 5kg|DRY|MOL|140|7.7|12.2
  P123|Truffle Oil 250ml|OIL|MOL|30|13.5|23.5
  P124|Bamboo Straws x1000|PKG|PAK|75|14.4|25.5`);
const places = rowsOf<[string, string, number]>(`
  Amsterdam|Netherlands|1006
  Lyon|France|1003
  Köln|Germany|1004
  Leeds|United Kingdom|1005
  Málaga|Spain|1007
  Rotterdam|Netherlands|1006
  Saint-Étienne|France|1003
  München|Germany|1004
  York|United Kingdom|1005
  Liège|Belgium|1003
  Zürich|Switzerland|1004`);
const SIGNS = `Mirabelle,Aurora,São Jorge,Old Mill,Belvédère,Juniper,Four Winds,Lantern,Kestrel,Marigold,Northgate,Riviera,Tamarind,Willow,Zéphyr,Copper Pot,Harvest`;
const TRADES = { Bistro: 'Restaurant', Hotel: 'Hotel', Deli: 'Retailer', Catering: 'Caterer', Grill: 'Restaurant' };
const LAST_DAY = '2025-06-30';

function tables(): Record<string, Row[]> {
  const random = seededRandom(11);
  const businesses = SIGNS.split(',').flatMap((sign) =>
    Object.entries(TRADES).map(([trade, type]) => [`${sign} ${trade}`, type] as const),
  );
  const accounts = people(random, businesses.length, []).map(({ name }, index) => {
    const [business, type] = businesses[index]!;
    const [city, country, rep] = random.favour(places);
    return [business, name, type, city, country, random.between(4, 60) * 500, chance(random, 0.1) ? null : rep];
  });
  const [orders, orderLines, payments]: [Row[], Row[], Row[]] = [[], [], []];
  const everSold = products.slice(0, -2);
  for (const date of sortedDates(random, 820, '2023-01-09', LAST_DAY)) {
    const customer = 200 + favouredKey(random, accounts.length - 6);
    const dispatch = addDays(date, random.between(1, 8));
    const setback = chance(random, 0.07) ? random.favour(['Cancelled', 'On Hold']) : null;
    const status = setback ?? (dispatch > LAST_DAY ? 'In Process' : 'Shipped');
    const shipped = status === 'Shipped' ? dispatch : null;
    let owed = random.pick([0, 12.5, 18, 35]);
    const order = append(orders, [customer, date, addDays(date, random.between(5, 12)), shipped, status, owed], 10001);
    for (const [code, , , , , , listPrice] of basket(random, everSold, 6)) {
      const [quantity, price] = [random.between(2, 40), money(listPrice * random.favour([1, 0.95, 0.9]))];
      orderLines.push([order, code, quantity, price]);
      owed += quantity * price;
    }
    const paid = addDays(dispatch, random.between(7, 45));
    const method = random.favour(['Bank Transfer', 'Direct Debit', 'Credit Card', 'Cheque']);
    if (shipped && paid <= LAST_DAY) append(payments, [customer, paid, method, money(owed)], 5001);
  }
  const customers = numbered(accounts, 201);
  return { offices, employees, customers, suppliers, productLines, products, orders, orderLines, payments };
}

/** A food wholesaler: camelCase, keys that are numbers and codes, and no stored order totals. */
export const wholesaler: Shop = { schema, tables };
