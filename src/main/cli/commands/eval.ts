import { InvalidArgumentError, Option, type Command } from 'commander';
import { TECHNIQUES } from '../../agent/context.ts';
import type { EvalOptions } from '../run-eval.ts';
import { withApp } from '../with-app.ts';

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

export function addEvalCommands(program: Command): void {
  program
    .command('eval [cases]')
    .description('score answers by their rows, on a JSONL file of cases or on a source’s confirmed questions')
    .option('--db <source>', 'ask this source, whatever the cases name')
    .option('--model <name>', 'the model to use')
    .option('--limit <count>', 'a fixed sample of this many cases', count)
    .option('--out <file>', 'keep each answer here, and resume from what is here')
    .option(
      '--replies <file>',
      'replay recorded replies (an --out file will do) in place of a model; "right" replays the right queries',
    )
    .addOption(
      new Option('--without <technique...>', 'switch techniques off, to see what they add').choices(TECHNIQUES),
    )
    .option('--json', 'print the report as JSON')
    .action((cases: string | undefined, options: EvalOptions) =>
      withApp(async (app) => (await import('../run-eval.ts')).runEval(app, cases, options)),
    );
}
