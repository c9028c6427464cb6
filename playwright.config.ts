import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/setup/programs.js';

// The same specs run against `serve` in Chromium, and in Electron. Both need `npm run build` first.
export default defineConfig({
  testDir: 'e2e',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    launchOptions: {
      ignoreDefaultArgs: ['--hide-scrollbars'],
      executablePath: findChromium(),
    },
  },
  projects: [{ name: 'browser', testIgnore: 'desktop.spec.ts' }, { name: 'desktop' }],
});
