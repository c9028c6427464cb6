import { execFileSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { build } from '../scripts/setup/checkout.js';
import type { Measure } from './measuring.ts';

const WITHOUT_MODEL = ['answers', 'tools', 'workspace', 'sources', 'files', 'window', 'models'];
/** These put questions to the model at LLM_API_URL. */
const WITH_MODEL = ['floor', 'tool-loop'];

async function print(name: string): Promise<void> {
  const { measure } = (await import(`./${name}.ts`)) as { measure: () => Promise<Measure[]> };
  const measures = await measure();
  console.log(`\n| ${name} | Measured | Target |\n|---|---|---|`);
  for (const { measure: what, value, unit, target = '' } of measures)
    console.log(`| ${what} | ${Number(value.toPrecision(3)).toLocaleString('en-GB')} ${unit} | ${target} |`);
}

const asked = process.argv.slice(2);
const names = asked.length ? asked : [...WITHOUT_MODEL, ...(process.env.LLM_API_URL ? WITH_MODEL : [])];
const unknown = names.find((name) => ![...WITHOUT_MODEL, ...WITH_MODEL].includes(name));
if (unknown) {
  console.error(`There is no benchmark “${unknown}”. Choose among: ${[...WITHOUT_MODEL, ...WITH_MODEL].join(', ')}.`);
  process.exit(2);
}
await build();
if (names.length === 1) await print(names[0]!);
else {
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.versions.node}`,
  );
  // A process each, so that one's memory and warm code do not flatter the next.
  for (const name of names) execFileSync(process.execPath, [import.meta.filename, name], { stdio: 'inherit' });
}
