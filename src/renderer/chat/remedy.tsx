import { Button } from '../kit/index.ts';
import { locateFile } from '../shell/opening-files.ts';
import { showDialog } from '../state/dialogs.ts';
import { showPage } from '../state/view.ts';

function remedyFor(code: string, sourceId: string): { label: string; run(): void } | undefined {
  if (code === 'source-missing') return { label: 'Find the file', run: () => locateFile(sourceId) };
  if (code === 'password-needed')
    return { label: 'Enter the password', run: () => showDialog({ name: 'connect', sourceId }) };
  if (/model|runner|consent/.test(code)) return { label: 'Open Models', run: () => showPage('models') };
}

/** The button that puts a failure right, where there is one. */
export function Remedy({ code, sourceId }: { code: string; sourceId: string }) {
  const remedy = remedyFor(code, sourceId);
  return (
    remedy && (
      <Button size="small" onClick={remedy.run}>
        {remedy.label}
      </Button>
    )
  );
}
