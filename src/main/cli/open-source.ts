import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';
import type { SourceInfo } from '../../shared/sources.ts';
import type { App } from '../app/app.ts';

async function askPassword(): Promise<string> {
  const unseen = new Writable({ write: (_text, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output: unseen, terminal: true });
  process.stderr.write('Password: ');
  try {
    return await lines.question('');
  } finally {
    lines.close();
    process.stderr.write('\n');
  }
}

/** Opens what `--db` names. A server's password is asked for where it is needed, and is not stored. */
export async function openSource({ call, parts }: App, target?: string): Promise<SourceInfo> {
  try {
    return await call('sources:open', { target });
  } catch (error) {
    const { code, message } = errorInfo(error);
    if (code !== 'password-needed') throw error;
    const password = parts.host.env.SHOPTALK_DB_PASSWORD || (process.stdin.isTTY && (await askPassword()));
    if (!password) throw new ShoptalkError(code, `${message} Without a terminal, set SHOPTALK_DB_PASSWORD.`);
    return call('sources:open', { target, password });
  }
}
