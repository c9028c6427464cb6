import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Locator } from '@playwright/test';
import { startScriptedModel, type ScriptedModel, type ScriptedOptions } from '../test/support/scripted-model.ts';
import { startInBrowser, startOnDesktop, type Env, type FrontEnd } from './front-ends.ts';

export { expect };

const SCREEN_SIZES = [
  { width: 900, height: 600 },
  { width: 1600, height: 1000 },
];

/** The app as a user meets it, in a browser or on the desktop. */
class Shoptalk {
  /** What the page threw, or was stopped from loading. Any of it fails the test. */
  readonly faults: string[] = [];
  /** For the test's own files. */
  readonly folder: string;
  readonly #launch: () => Promise<FrontEnd>;
  #frontEnd!: FrontEnd;

  constructor(folder: string, launch: () => Promise<FrontEnd>) {
    this.folder = folder;
    this.#launch = launch;
  }

  /** Another page after each restart. */
  get page() {
    return this.#frontEnd.page;
  }

  get electron() {
    return this.#frontEnd.electron;
  }

  async start() {
    this.#frontEnd = await this.#launch();
    this.page.setDefaultTimeout(20_000);
    this.page.on('pageerror', (error) => this.faults.push(error.stack ?? error.message));
    this.page.on(
      'console',
      (message) => /Content Security Policy|AG Grid/.test(message.text()) && this.faults.push(message.text()),
    );
    await this.page.getByRole('heading', { level: 1 }).waitFor();
  }

  close() {
    return this.#frontEnd.close();
  }

  async restart() {
    await this.close();
    await this.start();
  }

  /** Presses a page's name, or another button, in the sidebar. */
  open(name: string) {
    return this.page.getByRole('navigation').getByRole('button', { name, exact: true }).click();
  }

  async chooseInSourceMenu(name: string | RegExp) {
    await this.page.getByRole('button', { name: /^Source:/ }).click();
    await this.page.getByRole('menuitem', { name }).click();
  }

  /** Types a question, or SQL, and returns its turn once it is answered. */
  async ask(text: string, mode: 'Plain words' | 'SQL' = 'Plain words'): Promise<Locator> {
    const turns = this.page.getByRole('article');
    await this.page.getByRole('radio', { name: mode }).click();
    await this.page.getByRole('textbox', { name: mode === 'SQL' ? 'Query' : 'Question', exact: true }).fill(text);
    const turn = turns.nth(await turns.count());
    await this.page.keyboard.press(mode === 'SQL' ? 'ControlOrMeta+Enter' : 'Enter');
    await turn.getByRole('button', { name: /details/i }).waitFor({ timeout: 100_000 });
    return turn;
  }

  chooseFiles(paths: string[], press: () => Promise<unknown>) {
    return this.#frontEnd.chooseFiles(paths, press);
  }

  clipboard(): Promise<string> {
    return (
      this.electron?.evaluate(({ clipboard }) => clipboard.readText()) ??
      this.page.evaluate(() => navigator.clipboard.readText())
    );
  }

  /** The bytes of the file that `press` saves. */
  async savedFile(press: () => Promise<unknown>): Promise<Buffer> {
    const path = join(this.folder, randomUUID());
    await this.#frontEnd.saveFile(path, press);
    return readFile(path);
  }

  /** Fails on a serious axe finding in either theme. With SCREENSHOTS set to a folder, also saves four pictures there. */
  async review(name: string) {
    const { page } = this;
    const folder = process.env.SCREENSHOTS;
    const size = page.viewportSize();
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
      const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      const findings = serious.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`),
      );
      expect.soft(findings, `axe on ${name}, ${colorScheme}`).toEqual([]);
      for (const screen of folder ? SCREEN_SIZES : []) {
        await page.setViewportSize(screen);
        await page.waitForTimeout(300);
        await page.screenshot({ path: join(folder!, `${name}-${colorScheme}-${screen.width}.png`) });
      }
    }
    if (folder && size) await page.setViewportSize(size);
  }
}

interface Fixtures {
  /** Added to the app's environment. An empty value removes a variable. */
  env: Env;
  modelOptions: ScriptedOptions;
  model: ScriptedModel;
  /** The app's data folder, for a hook to fill before the app starts. */
  home: string;
  app: Shoptalk;
}

export const test = base.extend<Fixtures>({
  env: [{}, { option: true }],
  modelOptions: [{}, { option: true }],

  async model({ modelOptions }, provide) {
    const model = await startScriptedModel('', modelOptions);
    await provide(model);
    await model.close();
  },

  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async home({}, provide) {
    const folder = await mkdtemp(join(tmpdir(), 'shoptalk-e2e-'));
    await provide(join(folder, 'home'));
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  },

  async app({ browser, env, home, model }, provide, { project }) {
    const inherited = Object.entries(process.env).filter(([name]) => !/^(LLM_|OLLAMA_|SQL_|DATABASE_PATH)/.test(name));
    const all = {
      ...Object.fromEntries(inherited),
      SHOPTALK_HOME: home,
      LLM_API_URL: model.url,
      ...env,
    };
    const set = Object.fromEntries(Object.entries(all).filter(([, value]) => value)) as Env;
    const app = new Shoptalk(dirname(home), () =>
      project.name === 'desktop' ? startOnDesktop(set) : startInBrowser(browser, set),
    );
    await app.start();
    await provide(app);
    await app.close();
    expect(app.faults).toEqual([]);
  },
});
