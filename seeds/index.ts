import { insurance } from './insurance.ts';
import type { Seed } from './seed.ts';
import { shop } from './shop/shop.ts';

export const seeds: Seed[] = [shop, insurance];

export function findSeed(name: string): Seed | undefined {
  return seeds.find((seed) => seed.name === name);
}
