import { useState } from 'react';
import { Button, Notice, Page, Spinner, Tabs } from '../kit/index.ts';
import { ConsentNotice } from './consent-notice.tsx';
import { CoolingPanel } from './cooling-panel.tsx';
import { LibraryPanel } from './library-panel.tsx';
import { ServerPanel } from './server-panel.tsx';
import { TestPanel } from './test-panel.tsx';
import { Transfers } from './transfers.tsx';
import { useModelList } from './use-models.ts';

const TABS = [
  { value: 'models', label: 'Models' },
  { value: 'cooling', label: 'Cooling' },
  { value: 'test', label: 'Test on my data' },
  { value: 'server', label: 'Server' },
] as const;

export function ModelsPage({ sourceId }: { sourceId: string }) {
  const [tab, setTab] = useState<(typeof TABS)[number]['value']>('models');
  const { data: list, refetch, isFetching } = useModelList();
  const retry = (
    <Button size="small" busy={isFetching} onClick={() => void refetch()}>
      Try again
    </Button>
  );
  return (
    <Page title="Models">
      <Tabs label="Model settings" tabs={TABS} value={tab} onChange={(next) => setTab(next)}>
        {list ? (
          <div className="models-panel">
            {list.problem && (
              <Notice tone="danger" action={retry}>
                {list.problem}
              </Notice>
            )}
            <ConsentNotice list={list} />
            <div className="models-transfers card stack">
              <Transfers />
            </div>
            {tab === 'models' && list.server.kind && <LibraryPanel list={list} />}
            {tab === 'cooling' && <CoolingPanel />}
            {tab === 'test' && <TestPanel list={list} sourceId={sourceId} />}
            {tab === 'server' && <ServerPanel server={list.server} />}
          </div>
        ) : (
          <Spinner />
        )}
      </Tabs>
    </Page>
  );
}
