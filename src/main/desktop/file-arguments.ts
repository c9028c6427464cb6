import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Windows and Linux name the files to open among Chromium's switches, and a Linux launcher may give them as URLs. */
export function filesAmong(args: string[]): string[] {
  return args.flatMap((argument) => {
    try {
      const path = argument.startsWith('file://') ? fileURLToPath(argument) : resolve(argument);
      return statSync(path).isFile() ? [path] : [];
    } catch {
      return [];
    }
  });
}
