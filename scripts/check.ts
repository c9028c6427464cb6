import { runTool } from './tools.ts';

await runTool('oxlint');
await runTool('oxfmt --check');
await runTool('tsc');
await runTool('knip');
