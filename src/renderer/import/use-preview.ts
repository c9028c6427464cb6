import { useEffect, useState } from 'react';
import { errorInfo } from '../../shared/errors.ts';
import type { ImportChoices, ImportPreview } from '../../shared/files.ts';
import { call, useEvent } from '../bridge/calls.ts';

interface Outcome {
  /** What it answers. */
  request: string;
  preview?: ImportPreview;
  error?: string;
}

/** Previews again whenever the choices change, keeping the last preview on show. Unmounting cancels the import. */
export function usePreview(paths: string[], into: string | undefined, choices: ImportChoices) {
  const [importId] = useState(() => crypto.randomUUID());
  const [outcome, setOutcome] = useState<Outcome>();
  const [progress, setProgress] = useState({ step: 'Opening the files', fraction: 0 });
  const request = JSON.stringify({ importId, paths, into, choices });

  useEvent('files:progress', (event) => event.importId === importId && setProgress(event));
  useEffect(() => () => void call('files:cancel', { importId }).catch(() => {}), [importId]);
  useEffect(() => {
    let current = true;
    call('files:preview', JSON.parse(request)).then(
      (preview) => current && setOutcome({ request, preview }),
      (error) =>
        current && setOutcome((last) => ({ request, preview: last?.preview, error: errorInfo(error).message })),
    );
    return () => void (current = false);
  }, [request]);

  const working = outcome?.request !== request;
  return { importId, working, progress, preview: outcome?.preview, error: working ? undefined : outcome?.error };
}
