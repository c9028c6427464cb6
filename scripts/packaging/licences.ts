import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../setup/checkout.js';

const read = (...path: string[]) => readFileSync(join(root, ...path), 'utf8');

function noticeOf(folder: string): string {
  const { name, version, license } = JSON.parse(read(folder, 'package.json'));
  const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|copying|notice)\b/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map((file) => read(folder, file))].join('\n\n');
}

function packageNotices(): string[] {
  const packages: Record<string, { dev?: boolean }> = JSON.parse(read('package-lock.json')).packages;
  return Object.entries(packages)
    .filter(([folder, { dev }]) => folder && !dev && existsSync(join(root, folder)))
    .map(([folder]) => noticeOf(folder));
}

/** The licences of everything in an installer but Electron and Chromium, which bring their own. */
export function writeLicences(folder: string): void {
  const ours = read('LICENSE');
  const mitOf = (holder: string) => ours.replace(/^Copyright.*/m, `Copyright (c) ${holder}`);
  const runner = [`Ollama\n\n${mitOf('Ollama')}`, `llama.cpp and ggml\n\n${mitOf('The ggml authors')}`];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'Shoptalk.txt'), ours);
  writeFileSync(join(folder, 'Libraries.txt'), [...runner, ...packageNotices()].join(`\n\n${'-'.repeat(80)}\n\n`));
  copyFileSync(join(root, 'out', 'renderer', 'licences.md'), join(folder, 'Interface libraries.txt'));
}
