import { ShoptalkError } from '../../shared/errors.ts';
import type { Preload } from '../../shared/transport.ts';
import type { Page, Transport } from './transport.ts';

export function desktopTransport(page: Page, preload: Preload): Transport {
  preload.listen(page.receive);

  function pathOf(file: File): string {
    const path = preload.pathOf(file);
    if (path) return path;
    throw new ShoptalkError(
      'not-a-file',
      `${file.name} is not on this computer yet. Save it, then drop the saved file.`,
    );
  }

  return {
    desktop: true,
    send: preload.send,
    pickFiles: (pick) => page.request('window:pick-files', pick) as Promise<string[]>,
    pathsOf: async (files) => files.map(pathOf),
    async saveFile(name, write) {
      const path = (await page.request('window:pick-destination', { name })) as string | null;
      if (path !== null) await write(path);
      return path !== null;
    },
    async savePdf(name) {
      await page.request('window:save-pdf', { name });
    },
  };
}
