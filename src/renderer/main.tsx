import { QueryClientProvider } from '@tanstack/react-query';
import { Tooltip } from 'radix-ui';
import { createRoot } from 'react-dom/client';
import { queryClient } from './bridge/calls.ts';
import { Toasts } from './kit/index.ts';
import { Crashed, CrashGuard } from './shell/crash-guard.tsx';
import { Shell } from './shell/shell.tsx';
import { restoreWindow } from './state/remembering.ts';

const root = createRoot(document.getElementById('root')!);

restoreWindow().then(
  () =>
    root.render(
      <QueryClientProvider client={queryClient}>
        <Tooltip.Provider delayDuration={400} disableHoverableContent>
          <CrashGuard>
            <Shell />
          </CrashGuard>
          <Toasts />
        </Tooltip.Provider>
      </QueryClientProvider>,
    ),
  (error) => root.render(<Crashed error={error} />),
);
