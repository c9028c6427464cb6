import type { Secrets } from '../../../shared/host.ts';

const keyOf = (sourceId: string) => `source:${sourceId}`;

/** Servers' passwords: in the keychain, or where there is none, in memory until the app closes. */
export class Passwords {
  readonly #secrets: Secrets;
  readonly #known = new Map<string, string>();

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  async get(sourceId: string): Promise<string | undefined> {
    if (!this.#known.has(sourceId) && (await this.#secrets.available())) {
      const stored = await this.#secrets.get(keyOf(sourceId));
      if (stored) this.#known.set(sourceId, stored);
    }
    return this.#known.get(sourceId);
  }

  async set(sourceId: string, password: string | undefined): Promise<void> {
    if (password) this.#known.set(sourceId, password);
    else this.#known.delete(sourceId);
    if (!(await this.#secrets.available())) return;
    await (password ? this.#secrets.set(keyOf(sourceId), password) : this.#secrets.delete(keyOf(sourceId)));
  }
}
