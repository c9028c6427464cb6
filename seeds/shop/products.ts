export interface Product {
  id: number;
  name: string;
  category: string;
  pence: number;
  stock: number;
}

/** Best sellers first. */
const RANGE: [name: string, category: string, pence: number, stock: number][] = [
  ['USB-C cable', 'Cables', 850, 240],
  ['Wireless mouse', 'Computing', 2495, 86],
  ['Dotted notebook', 'Stationery', 995, 132],
  ['Mechanical keyboard', 'Computing', 7995, 34],
  ['Gel pen set', 'Stationery', 650, 175],
  ['Wireless earbuds', 'Audio', 4995, 41],
  ['HDMI cable', 'Cables', 1100, 118],
  ['Desk lamp', 'Home office', 3450, 27],
  ['Laptop stand', 'Home office', 3995, 8],
  ['Power bank', 'Power', 2999, 52],
  ['Wall charger', 'Power', 1995, 73],
  ['Desk mat', 'Home office', 1800, 64],
  ['Laptop sleeve', 'Bags', 2200, 45],
  ['Webcam', 'Computing', 5495, 0],
  ['Bluetooth speaker', 'Audio', 4400, 19],
  ['Weekly planner', 'Stationery', 1250, 90],
  ['Ethernet cable', 'Cables', 725, 102],
  ['Portable SSD', 'Computing', 8900, 15],
  ['Extension lead', 'Power', 1650, 58],
  ['Commuter backpack', 'Bags', 6400, 6],
  ['Studio headphones', 'Audio', 12900, 12],
  ['Docking station', 'Computing', 9950, 4],
  ['Fountain pen', 'Stationery', 2800, 23],
  ['Monitor arm', 'Home office', 5900, 17],
  ['Podcast microphone', 'Audio', 7400, 0],
  ['Travel adapter', 'Power', 1400, 66],
  ['Widescreen monitor', 'Computing', 24900, 9],
  ['Footrest', 'Home office', 2650, 21],
  ['Canvas satchel', 'Bags', 4800, 14],
  ['Ergonomic chair', 'Home office', 21900, 3],
];

export const PRODUCTS: Product[] = RANGE.map(([name, category, pence, stock], index) => ({
  id: index + 1,
  name,
  category,
  pence,
  stock,
}));
