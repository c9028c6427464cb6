import { runTool } from './tools.ts';

process.env.SHOPTALK_KILLS = process.argv[2] ?? '200';
await runTool('vitest run test/faults/kills.test.ts');
