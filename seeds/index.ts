import { books } from './books.ts';
import { insurance } from './insurance.ts';
import { pipeline } from './pipeline/pipeline.ts';
import type { Seed } from './seed.ts';
import { shop } from './shop/shop.ts';

export const seeds: Seed[] = [shop, insurance, pipeline, books];

export function findSeed(name: string): Seed | undefined {
  return seeds.find((seed) => seed.name === name);
}
