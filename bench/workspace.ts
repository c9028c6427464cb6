import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createApp, type App } from '../src/main/app/app.ts';
import { nodeHost } from '../src/main/cli/node-host.ts';
import { timed, type Measure } from './measuring.ts';

const sourceId = 'shop';

async function storeConversation({ call, parts: { store } }: App, conversationId: string, sql: string): Promise<void> {
  const answer = await call('answers:sql', { sourceId, sql });
  store.transaction(() => {
    for (let number = 0; number < 500; number++) {
      const text = `What were the sales in week ${number}?`;
      const turn = {
        id: `${conversationId}-${number}`,
        conversationId,
        text,
        mode: 'question',
        at: number,
        answer,
      } as const;
      store.conversations.putQuestion(sourceId, turn);
      store.conversations.putAnswer(turn, answer);
    }
  });
}

export async function measure(): Promise<Measure[]> {
  const home = mkdtempSync(join(tmpdir(), 'shoptalk-bench-'));
  const app = createApp(nodeHost({ SHOPTALK_HOME: home }));
  const { call } = app;
  const row = async (name: string, work: () => Promise<unknown>, runs = 5) => ({
    measure: name,
    // A front end is sent its replies as JSON.
    value: await timed(async () => JSON.parse(JSON.stringify((await work()) ?? null)), runs),
    unit: 'ms',
  });
  try {
    await storeConversation(app, 'large', 'SELECT * FROM orders');
    for (let number = 1; number < 20; number++)
      await storeConversation(app, `small-${number}`, 'SELECT status, count(*) FROM orders GROUP BY status');
    mkdirSync(join(home, 'imports', 'large'), { recursive: true });
    writeFileSync(join(home, 'imports', 'large', '1.duckdb'), randomBytes(50_000_000).toString('hex'));
    const tiles = await call('board:get', { sourceId });
    const path = join(home, 'backup.shoptalk');
    return [
      {
        ...(await row('Read a conversation of 500 answers of 1,000 rows, to open it', () =>
          call('conversations:get', { conversationId: 'large' }),
        )),
        target: 'under 300',
      },
      await row('Search 10,000 stored answers', () => call('conversations:list', { search: 'no such words' })),
      await row("Refresh the shop's board", () =>
        Promise.all(tiles.map(({ id }) => call('board:refresh', { sourceId, tileId: id }))),
      ),
      await row('Complete a name', () => call('suggest:complete', { sourceId, text: 'How many mechanical key' })),
      await row('Back up those answers and 100 MB of imports', () => call('workspace:back-up', { path }), 1),
    ];
  } finally {
    await app.close();
    rmSync(home, { recursive: true, force: true });
  }
}
