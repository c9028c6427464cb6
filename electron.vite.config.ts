import react from '@vitejs/plugin-react';
import { defineConfig, type UserConfig } from 'electron-vite';

const entries = {
  desktop: 'src/main/desktop/main.ts',
  cli: 'src/main/cli/main.ts',
  'query-worker': 'src/main/sources/query-worker.ts',
  'import-worker': 'src/main/files/import-worker.ts',
};

const main: UserConfig['main'] = {
  build: {
    target: 'node24',
    // Every command loads these two, and one file loads much faster than their hundred.
    externalizeDeps: { exclude: ['zod', 'commander'] },
    rolldownOptions: {
      input: entries,
      // One flat folder, so that `import.meta.dirname` is the same in every chunk.
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

// A sandboxed preload script must be CommonJS, and can require nothing but Electron.
const preload: UserConfig['preload'] = {
  build: { externalizeDeps: false, rolldownOptions: { input: 'src/preload/preload.ts', output: { format: 'cjs' } } },
};

const renderer: UserConfig['renderer'] = {
  plugins: [react()],
  build: { minify: true, chunkSizeWarningLimit: 2000, license: { fileName: 'licences.md' } },
};

// The command line needs no page, so the two are built apart.
export default defineConfig(({ mode }) => (mode === 'renderer' ? { preload, renderer } : { main }));
