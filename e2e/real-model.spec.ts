import { installRealModels, REAL_MODEL } from '../test/support/real-model.ts';
import { expect, test } from './fixtures.ts';

test.use({ env: { LLM_API_URL: '', LLM_MODEL: REAL_MODEL, DATABASE_PATH: 'insurance' } });
test.beforeEach(({ home }) => installRealModels(home));

test("the app's own Ollama answers a question with real weights", async ({ app }) => {
  test.slow();
  const turn = await app.ask('What is the total premium amount of Life policies?');
  await expect(turn.getByRole('definition')).toContainText('1,200');
  await turn.getByRole('button', { name: 'SQL and details' }).click();
  await turn.getByRole('tab', { name: 'Model output' }).click();
  // How far the model gets before it is cut off differs between processors.
  await expect(turn.getByRole('tabpanel')).toContainText(/\w{3}/);
  await expect(app.page.getByRole('button', { name: /^Model:/ })).toContainText(REAL_MODEL);
  await app.review('model-output');
});
