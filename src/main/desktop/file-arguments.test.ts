import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { filesAmong } from './file-arguments.ts';

test('files are told from switches and folders, whether given by path or by URL', () => {
  const { filename, url } = import.meta;
  const others = ['--no-sandbox', '.', `--flags=${'x'.repeat(300)}`, 'file://%'];
  expect(filesAmong([...others, relative('.', filename), url])).toEqual([filename, filename]);
});
