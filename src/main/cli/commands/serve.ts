import { InvalidArgumentError, type Command } from 'commander';
import { STOP_SIGNALS } from '../../../../scripts/setup/run.js';
import { withApp } from '../with-app.ts';

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

export function addServeCommands(program: Command): void {
  program
    .command('serve')
    .description('serve the interface to a browser on this computer, and print its address')
    .option('--port <number>', 'the port to listen on (default: any that is free)', parsePort)
    .action(({ port = 0 }: { port?: number }) =>
      withApp(async (app) => {
        const { startServer } = await import('../server/server.ts');
        const server = await startServer(app, port);
        // Not `once`: the terminal, npm and the launcher each pass on the same Ctrl+C.
        const stopped = new Promise((stop) => STOP_SIGNALS.forEach((name) => process.on(name, stop)));
        console.error('Shoptalk is running. Open this address in a browser; Ctrl+C stops it.');
        console.log(server.url);
        await stopped;
        await server.close();
      }),
    );
}
