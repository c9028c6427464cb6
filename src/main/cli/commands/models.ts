import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { describeDownload } from '../../../shared/describe-download.ts';
import { ShoptalkError } from '../../../shared/errors.ts';
import { formatBytes } from '../../../shared/format-bytes.ts';
import type { ListedModel, ModelList } from '../../../shared/models.ts';
import type { App } from '../../app/app.ts';
import { withApp } from '../with-app.ts';

export function addModelsCommands(program: Command): void {
  const models = program.command('models').description('list, download and remove models');

  models
    .command('list', { isDefault: true })
    .description('installed and suggested models, and whether each fits this computer')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) =>
      say(async (app) => {
        const list = await listOf(app);
        return json ? JSON.stringify(list) : tableOf(list);
      }),
    );

  models
    .command('pull [name]')
    .description('download a model, or resume; the recommended one unless named')
    .action((given?: string) =>
      say(async (app) => {
        const name = given ?? (await listOf(app)).models.find((model) => model.recommended)?.name;
        if (!name) throw new ShoptalkError('no-model', 'No suggested model fits this computer. Name one.');
        await app.call('models:status', undefined);
        return `Installed ${(await withProgress(app, () => app.call('models:download', { name, wait: true }))).name}.`;
      }),
    );

  models
    .command('import <file>')
    .description('add a model from a GGUF file')
    .option('--as <name>', 'the name to give it')
    .action((file: string, { as: name }: { as?: string }) =>
      say(async (app) => {
        const request = { path: resolve(file), name, requestId: randomUUID() };
        return `Installed ${(await withProgress(app, () => app.call('models:import', request))).name}.`;
      }),
    );

  models
    .command('export <name> <file>')
    .description('write a model to one file, for a computer that is never online')
    .action((name: string, file: string) =>
      say(async (app) => {
        await withProgress(app, () =>
          app.call('models:export', { name, path: resolve(file), requestId: randomUUID() }),
        );
        return `Wrote ${file}.`;
      }),
    );

  models
    .command('load [name]')
    .description('use a model from now on, and load it; it stays in memory while the app is open')
    .option('--anyway', 'even if it is too large for this computer')
    .action((name: string | undefined, { anyway }: { anyway?: boolean }) =>
      say(
        async (app) => `${(await app.call('models:load', { name, anyway })).name} loads, and questions now go to it.`,
      ),
    );

  models
    .command('unload')
    .description('free the memory of the model that Shoptalk has loaded')
    .action(() =>
      say(async (app) => {
        const name = await app.call('models:unload', undefined);
        return name ? `Unloaded ${name}.` : 'Shoptalk has no model loaded.';
      }),
    );

  models
    .command('rm <name>')
    .description('delete a model, or an unfinished download')
    .action((name: string) =>
      say(async (app) => {
        const unfinished = app.parts.models.downloads.list().some((download) => download.name === name);
        await app.call(unfinished ? 'models:discard-download' : 'models:remove', { name });
        return `Deleted ${unfinished ? 'the unfinished download of ' : ''}${name}.`;
      }),
    );

  models
    .command('allow [name]')
    .description('let questions, table names and some values go to a model on another machine')
    .option('--revoke', 'withdraw that consent')
    .action((name: string | undefined, { revoke }: { revoke?: boolean }) =>
      say(async (app) => {
        const destination = await app.call('models:allow', { name, allowed: !revoke });
        if (!destination) return 'That model runs on this computer, so nothing leaves it.';
        return `Your data ${revoke ? 'no longer goes' : 'may now go'} to ${destination}.`;
      }),
    );
}

function say(work: (app: App) => Promise<string>): Promise<void> {
  return withApp(async (app) => console.log(await work(app)));
}

async function listOf(app: App): Promise<ModelList> {
  const list = await app.call('models:list', undefined);
  if (!list.server.kind) throw new ShoptalkError('model-unreachable', list.problem!);
  return list;
}

function tableOf({ models, chosen }: ModelList): string {
  const size = (bytes: number | null) => (bytes === null ? '' : formatBytes(bytes));
  const notes = (model: ListedModel) =>
    [
      model.name === chosen ? 'in use' : model.installed && 'installed',
      model.recommended && 'recommended',
      !model.fits && 'too large',
      model.cloud && 'runs in the cloud',
    ].filter(Boolean);
  const rows = [
    ['MODEL', 'SIZE', 'MEMORY', 'LICENCE', ''],
    ...models.map((one) => [
      one.name,
      size(one.bytes),
      size(one.memoryBytes),
      one.licence ?? '',
      notes(one).join(', '),
    ]),
  ];
  const width = (column: number) => Math.max(...rows.map((row) => row[column]!.length));
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(width(column)))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

/** Rewrites one line of a terminal, and prints nothing to a pipe. */
async function withProgress<Value>(app: App, work: () => Promise<Value>): Promise<Value> {
  const show = (line: string) => process.stderr.isTTY && process.stderr.write(`\r\u001B[K${line}`);
  const stop = app.subscribe(({ name, payload }) => {
    if (name === 'models:copying') show(`${Math.floor(payload.done * 100)}%`);
    const download = name === 'models:status' && payload.downloads.find(({ state }) => !/paused|failed/.test(state));
    if (download) show(describeDownload(download));
  });
  return work().finally(() => (stop(), show('')));
}
