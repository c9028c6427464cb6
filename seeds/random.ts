export interface Random {
  /** From 0 up to, but not including, 1. */
  fraction(): number;
  between(lowest: number, highest: number): number;
  pick<Item>(items: readonly Item[]): Item;
  /** Like `pick`, but the earlier an item is, the likelier. */
  favour<Item>(items: readonly Item[]): Item;
}

/** The same seed gives the same numbers on every machine. Each is a hash of a counter, so near seeds are unrelated. */
export function seededRandom(seed: number): Random {
  let counter = scramble(seed);
  const fraction = () => scramble(++counter) / 2 ** 32;
  return {
    fraction,
    between: (lowest, highest) => lowest + Math.floor(fraction() * (highest - lowest + 1)),
    pick: (items) => items[Math.floor(fraction() * items.length)]!,
    favour: (items) => items[Math.floor(fraction() ** 1.6 * items.length)]!,
  };
}

function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}
