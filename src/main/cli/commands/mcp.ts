import { once } from 'node:events';
import type { Command } from 'commander';
import type { App } from '../../app/app.ts';
import { openSource } from '../open-source.ts';
import { withApp } from '../with-app.ts';

async function serve(app: App, targets: string[]): Promise<void> {
  const [{ createMcpServer }, { StdioServerTransport }] = await Promise.all([
    import('../mcp/server.ts'),
    import('@modelcontextprotocol/sdk/server/stdio.js'),
  ]);
  const granted: string[] = [];
  for (const target of targets) granted.push((await openSource(app, target)).id);
  const server = createMcpServer(app, granted);
  const ended = Promise.race([once(process.stdin, 'end'), once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  await server.connect(new StdioServerTransport());
  await ended;
  await server.close();
}

const setAllowed = (allowed: boolean) => (target: string) =>
  withApp(async (app) => {
    const { id, name } = await openSource(app, target);
    await app.call('mcp:allow', { sourceId: id, allowed });
    console.log(`${name} is ${allowed ? 'open' : 'closed'} to MCP clients.`);
  });

export function addMcpCommands(program: Command): void {
  const mcp = program
    .command('mcp')
    .description('serve the sources that you have opened to MCP, on stdio')
    .option('--db <source...>', 'open these too, for this run only')
    .action(({ db = [] }: { db?: string[] }) => withApp((app) => serve(app, db)));
  mcp
    .command('allow <source>')
    .description('open a source to MCP clients, which may be cloud models')
    .action(setAllowed(true));
  mcp.command('deny <source>').description('close it again').action(setAllowed(false));
}
