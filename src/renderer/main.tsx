import { QueryClientProvider } from '@tanstack/react-query';
import { Tooltip } from 'radix-ui';
import { createRoot } from 'react-dom/client';
import { queryClient } from './bridge/calls.ts';
import { Toasts } from './kit/index.ts';
import './state/theme.ts';

createRoot(document.getElementById('root')!).render(
  <QueryClientProvider client={queryClient}>
    <Tooltip.Provider delayDuration={400}>
      <Toasts />
    </Tooltip.Provider>
  </QueryClientProvider>,
);
