import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeDatabase } from '../../seeds/write-database.ts';
import { cleaner } from './held-out/cleaner.ts';
import { petshop } from './held-out/petshop.ts';
import { vintner } from './held-out/vintner.ts';
import { cafe } from './tuning/cafe.ts';
import { garage } from './tuning/garage.ts';
import { garden } from './tuning/garden.ts';
import { rental } from './tuning/rental.ts';
import { webshop } from './tuning/webshop.ts';
import { wholesaler } from './tuning/wholesaler.ts';

/** The held-out shops measure how well answers carry over, so nothing may be tuned to them. */
const SETS = {
  tuning: { wholesaler, cafe, rental, webshop, garage, garden },
  'held-out': { vintner, cleaner, petshop },
};

/**
 * Writes `<shop>.sqlite` for each shop, and their model-labelled questions as `tuning.jsonl`, `held-out.jsonl` and
 * `held-out-conversations.jsonl`.
 */
export function buildShops(folder: string): void {
  mkdirSync(folder, { recursive: true });
  for (const [set, shops] of Object.entries(SETS)) {
    const questions = Object.entries(shops).map(([name, shop]) => {
      const file = join(folder, `${name}.sqlite`);
      rmSync(file, { force: true });
      writeDatabase(file, shop.schema, shop.tables());
      return readFileSync(join(import.meta.dirname, set, `${name}.jsonl`), 'utf8');
    });
    writeFileSync(join(folder, `${set}.jsonl`), questions.join(''));
  }
  const conversations = readFileSync(join(import.meta.dirname, 'held-out', 'conversations.jsonl'));
  writeFileSync(join(folder, 'held-out-conversations.jsonl'), conversations);
}

if (import.meta.main) {
  const folder = process.argv[2];
  if (folder) buildShops(folder);
  else {
    console.error('Usage: node bench/shops/build.ts FOLDER');
    process.exitCode = 2;
  }
}
