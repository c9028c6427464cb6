import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{src,seeds,scripts,test}/**/*.test.ts'], testTimeout: 60_000, hookTimeout: 120_000 },
});
