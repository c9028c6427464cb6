// A day's use of the app, run by offline.test.ts in a network namespace of its own. Prints what happened as JSON.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { REAL_MODEL } from '../support/real-model.ts';
import { BIN, serveApp } from '../support/served-app.ts';

/** The kernel counts each packet with no route, whoever sent it. A look-up at a resolver on loopback finds no port. */
function attemptsToLeave(): number {
  const counters = execFileSync('nstat', ['--json', '--ignore', '--noupdate', '--zeros'], { encoding: 'utf8' });
  const { IpOutNoRoutes, Ip6OutNoRoutes = 0, UdpNoPorts, Udp6NoPorts = 0 } = JSON.parse(counters).kernel;
  return IpOutNoRoutes + Ip6OutNoRoutes + UdpNoPorts + Udp6NoPorts;
}

// While loopback is still down, this connection has no route either, which shows that the count works.
await once(connect(1, '127.0.0.1'), 'error');
const control = attemptsToLeave();
execFileSync('ip', ['link', 'set', 'lo', 'up']);

const [csv, folder] = process.argv.slice(2);
const { call, url, end } = await serveApp({});
const sourceId = 'insurance';
const question = 'How many customers are there?';
const turn = await call('conversations:ask', { sourceId, conversationId: 'day', text: question, model: REAL_MODEL });
const { sql, resultId } = turn.answer;
const saved = await call('saved:add', { sourceId, name: 'Customers', question, sql });
await call('board:pin', { sourceId, title: 'Customers', sql });
const tile = (await call('board:get', { sourceId })).at(-1);
await call('files:export', { resultId, format: 'xlsx', path: join(folder, 'rows.xlsx') });
const imported = await call('files:open', { path: csv });
await call('workspace:back-up', { path: join(folder, 'backup') });
await call('system:diagnostics', {});

const results = {
  page: (await fetch(url)).status,
  asked: turn.answer,
  saved: await call('saved:run', { sourceId, id: saved.id, values: {} }),
  tile: (await call('board:refresh', { sourceId, tileId: tile.id })).answer,
  imported: await call('answers:sql', { sourceId: imported.id, sql: 'SELECT sum(quantity) FROM stock' }),
  exported: readFileSync(join(folder, 'rows.xlsx')).toString('latin1', 0, 2),
  // The command line beside the open app joins its Ollama.
  cli: JSON.parse(
    execFileSync(process.execPath, [
      BIN,
      'ask',
      'How many policies are there?',
      '--db',
      sourceId,
      '--model',
      REAL_MODEL,
      '--json',
    ]),
  ),
};
await end();
console.log(JSON.stringify({ ...results, control, attemptsToLeave: attemptsToLeave() - control }));
