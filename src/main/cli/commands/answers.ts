import { createInterface } from 'node:readline';
import { Option, type Command } from 'commander';
import type { Answer, PastTurn } from '../../../shared/answer.ts';
import { errorInfo } from '../../../shared/errors.ts';
import type { App } from '../../app/app.ts';
import { exitCodeOf, printAnswer } from '../print-answer.ts';
import { openSource } from '../open-source.ts';
import { withApp } from '../with-app.ts';

interface Options {
  db?: string;
  model?: string;
  dialect?: string;
  json?: boolean;
  csv?: boolean;
}

/** Opens the source, and gives a way to ask it. A failure of any kind comes back as an Answer, so JSON stays JSON. */
async function asker(app: App, { db, model, dialect }: Options) {
  const { dialectNamed } = await import('../../app/answering.ts');
  const draft = dialect === undefined ? undefined : dialectNamed(dialect);
  const { id: sourceId } = await openSource(app, db);
  return {
    warm: () => app.call('answers:warm', { sourceId, model }),
    ask: (question: string, history: PastTurn[] = []) =>
      app.call('answers:ask', { sourceId, question, history, model, draft, requestId: 'cli' }),
  };
}

async function failure(error: unknown): Promise<Answer> {
  const { failureAnswer } = await import('../../app/answering.ts');
  return failureAnswer(error);
}

async function answerOnce(work: () => Promise<Answer>, { json }: Options): Promise<void> {
  const answer = await work().catch((error: unknown) =>
    json && errorInfo(error).code !== 'bad-call' ? failure(error) : Promise.reject(error),
  );
  printAnswer(answer, json);
  process.exitCode = exitCodeOf(answer);
}

async function chat(app: App, options: Options): Promise<void> {
  // Loaded late, like the app, so that no other command waits for its schemas.
  const { pastTurn } = await import('../../../shared/answer.ts');
  const { warm, ask } = await asker(app, options);
  // Saved questions work without a model, and any other question reports why there is none.
  await warm().catch(() => {});
  console.log(
    options.json
      ? JSON.stringify({ ready: true })
      : 'Ask a question. /new starts over; Ctrl+C stops an answer; Ctrl+D leaves.',
  );
  const isTerminal = process.stdin.isTTY && !options.json;
  const lines = createInterface({
    input: process.stdin,
    output: isTerminal ? process.stdout : undefined,
    prompt: '\n> ',
  });
  let history: PastTurn[] = [];
  let isAnswering = false;
  let isOpen = true;
  lines.on('SIGINT', () => (isAnswering ? app.parts.stop('cli') : lines.close())).on('close', () => (isOpen = false));
  lines.prompt();
  for await (const line of lines) {
    const question = line.trim();
    if (question === '/new') history = [];
    else if (question) {
      isAnswering = true;
      const answer = await ask(question, history).catch(failure);
      isAnswering = false;
      history.push(pastTurn(question, answer));
      printAnswer(answer, options.json);
    }
    if (isOpen) lines.prompt();
  }
}

async function runSql(app: App, sql: string, options: Options): Promise<void> {
  const run = async () => app.call('answers:sql', { sourceId: (await openSource(app, options.db)).id, sql });
  if (!options.csv) return answerOnce(run, options);
  const [answer, { writeCsv }] = await Promise.all([run(), import('../../files/export/export-result.ts')]);
  if (answer.resultId) await writeCsv(await app.parts.sources.results.rows(answer.resultId), process.stdout);
  else console.error(answer.text);
  process.exitCode = exitCodeOf(answer);
}

export function addAnswersCommands(program: Command): void {
  const command = (usage: string, description: string) =>
    program
      .command(usage)
      .description(description)
      .option('--db <source>', 'a file, a database URL, a saved name or a sample')
      .option('--json', 'print each answer as one line of JSON');
  const withModel = (usage: string, description: string) =>
    command(usage, description)
      .option('--model <name>', 'the model to use')
      .option('--dialect <name>', 'write SQL for this dialect and do not run it');

  withModel('ask <question>', 'answer one question').action((question: string, options: Options) =>
    withApp((app) => answerOnce(async () => (await asker(app, options)).ask(question), options)),
  );
  withModel('chat', 'hold a conversation, a question a line').action((options: Options) =>
    withApp((app) => chat(app, options)),
  );
  command('sql <query>', 'run a query of your own, read-only')
    .addOption(new Option('--csv', 'print every row as CSV').conflicts('json'))
    .action((sql: string, options: Options) => withApp((app) => runSql(app, sql, options)));
}
