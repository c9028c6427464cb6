import { Argument, InvalidArgumentError, type Command } from 'commander';
import type { Answer } from '../../../shared/answer.ts';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { SavedQuestion } from '../../../shared/tools.ts';
import type { App } from '../../app/app.ts';
import { openSource } from '../open-source.ts';
import { answerText, exitCodeOf, printable, printAnswer } from '../print-answer.ts';
import { withApp } from '../with-app.ts';

interface Options {
  db?: string;
  json?: boolean;
  model?: string;
  sql?: string;
}

const onOrOff = () => new Argument('<switch>').choices(['on', 'off']);

const forSource = (parent: Command, usage: string, description: string) =>
  parent
    .command(usage)
    .description(description)
    .option('--db <source>', 'a file, a database URL, a saved name or a sample')
    .option('--json', 'print JSON');

const withSource = ({ db }: Options, work: (app: App, sourceId: string) => Promise<void>) =>
  withApp(async (app) => work(app, (await openSource(app, db)).id));

function print(value: unknown, text: string, { json }: Options): void {
  console.log(json ? JSON.stringify(value) : printable(text));
}

function finishWith(answer: Answer, { json }: Options): void {
  printAnswer(answer, json);
  process.exitCode = exitCodeOf(answer);
}

function describe({ name, wordings, parameters }: SavedQuestion): string {
  const lines = parameters.map((one) => `  ${one.name}: ${one.type}, such as ${one.example}`);
  return [name, `  ${wordings[0]}`, ...lines].join('\n');
}

function addValue(pair: string, values: Record<string, string>): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...values, [name]: value! };
}

/** A query that nobody has read is kept only if the checks left no doubt about it. */
async function queryFor(app: App, sourceId: string, question: string, { model }: Options): Promise<string> {
  const answer = await app.call('answers:ask', { sourceId, question, model });
  if (answer.kind === 'data' && answer.sql && answer.confidence !== 'doubtful') return answer.sql;
  throw new ShoptalkError('not-saved', `${answerText(answer)}\nIt was not saved. Give the right query with --sql.`);
}

function addSavedCommands(program: Command): void {
  const saved = program.command('saved').description('saved questions, which are answered with no model');
  forSource(saved, 'list', 'list them with their parameters').action((options: Options) =>
    withSource(options, async (app, sourceId) => {
      const all = await app.call('saved:list', { sourceId });
      print(all, all.map(describe).join('\n') || 'No questions are saved.', options);
    }),
  );
  forSource(
    saved,
    'add <name> <question>',
    'save a question; the values that it shares with its query become parameters',
  )
    .option('--sql <query>', 'its query; without this, the model writes one')
    .option('--model <name>', 'the model to use')
    .action((name: string, question: string, options: Options) =>
      withSource(options, async (app, sourceId) => {
        const sql = options.sql ?? (await queryFor(app, sourceId, question, options));
        const added = await app.call('saved:add', { sourceId, name, question, sql });
        print(added, `${describe(added)}\n  SQL: ${sql}`, options);
      }),
    );
  forSource(saved, 'run <name>', 'run one')
    .argument('[values...]', 'NAME=VALUE for each parameter', addValue, {})
    .action((id: string, values: Record<string, string>, options: Options) =>
      withSource(options, async (app, sourceId) =>
        finishWith(await app.call('saved:run', { sourceId, id, values }), options),
      ),
    );
  forSource(saved, 'rm <name>', 'delete one').action((id: string, options: Options) =>
    withSource(options, (app, sourceId) => app.call('saved:remove', { sourceId, id })),
  );
  forSource(saved, 'only', 'allow no other query on the source')
    .addArgument(onOrOff())
    .action((state: string, options: Options) =>
      withSource(options, async (app, sourceId) => {
        const knowledge = { ...(await app.call('knowledge:get', { sourceId })), savedQuestionsOnly: state === 'on' };
        await app.call('knowledge:set', { sourceId, knowledge });
      }),
    );
}

async function runChecks(app: App, sourceId: string, options: Options): Promise<void> {
  const outcomes = [];
  for (const { id, name } of await app.call('checks:list', { sourceId })) {
    const answer = await app.call('checks:run', { sourceId, id });
    outcomes.push({ name, passes: answer.kind === 'data' && answer.rows.length === 0, answer });
  }
  const lines = outcomes.map(({ name, passes, answer }) =>
    passes ? `Passes: ${name}` : `Fails: ${name}\n${answerText(answer)}`,
  );
  print(outcomes, lines.join('\n') || 'There are no data checks.', options);
  process.exitCode = Number(outcomes.some(({ passes }) => !passes));
}

function addCheckCommands(program: Command): void {
  const checks = program.command('checks').description('data checks, which are shown under answers on their tables');
  forSource(checks, 'run', 'run them all; the exit status is 1 if any fails').action((options: Options) =>
    withSource(options, (app, sourceId) => runChecks(app, sourceId, options)),
  );
  forSource(checks, 'add <name> <query>', 'add one; the query selects the rows that break the rule').action(
    (name: string, sql: string, options: Options) =>
      withSource(options, async (app, sourceId) => {
        const check = await app.call('checks:add', { sourceId, name, sql });
        print(check, `It will be shown under answers about ${check.tables.join(', ')}.`, options);
      }),
  );
  forSource(checks, 'rm <name>', 'delete one').action((id: string, options: Options) =>
    withSource(options, (app, sourceId) => app.call('checks:remove', { sourceId, id })),
  );
}

function addBookCommands(program: Command): void {
  const books = program.command('books').description('settings of the book library');
  books
    .command('online')
    .description('send search words to Open Library without asking each time')
    .addArgument(onOrOff())
    .action((state: string) =>
      withApp(async (app) => void (await app.call('books:configure', { searchOnline: state === 'on' }))),
    );
  books
    .command('use <source>')
    .description('create a library table in this PostgreSQL database; "books" goes back to the sample alone')
    .action((db: string) =>
      withSource(
        { db },
        async (app, sourceId) =>
          void (await app.call('books:configure', { serverId: sourceId === 'books' ? null : sourceId })),
      ),
    );
}

async function explain(app: App, sourceId: string, question: string, options: Options): Promise<void> {
  const request = { sourceId, question, model: options.model };
  const answer = await app.call('answers:ask', request);
  if (answer.insights.length === 0) return finishWith(answer, options);
  const explanation = await app.call('insights:explain', { ...request, insights: answer.insights });
  print({ ...answer, explanation: explanation.text }, `${answerText(answer)}\n\n${explanation.text}`, options);
  process.exitCode = exitCodeOf(explanation);
}

export function addToolCommands(program: Command): void {
  forSource(program, 'explain <question>', 'answer a question, and have the model word what stands out')
    .option('--model <name>', 'the model to use')
    .action((question: string, options: Options) =>
      withSource(options, (app, sourceId) => explain(app, sourceId, question, options)),
    );
  addSavedCommands(program);
  addCheckCommands(program);
  addBookCommands(program);
}
