import { expect, test } from 'vitest';
import { clipboardText } from './rows.ts';

test('copied cells paste as the same cells, and never as formulas', () => {
  expect(clipboardText([['a\tb', 'say "hi"', 'two\nlines', null]])).toBe('"a\tb"\t"say ""hi"""\t"two\nlines"\t');
  expect(
    clipboardText([
      ['=1+1', '@x', '-2+3'],
      [-2, '-12345678901234567890.5', true],
    ]),
  ).toBe("'=1+1\t'@x\t'-2+3\n-2\t-12345678901234567890.5\ttrue");
});
