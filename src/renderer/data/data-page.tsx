import type { SourceInfo } from '../../shared/sources.ts';
import { useCall } from '../bridge/calls.ts';
import { Notice, Page, Tabs } from '../kit/index.ts';
import { useView } from '../state/view.ts';
import { Examples } from './examples.tsx';
import { Glossary } from './glossary.tsx';
import { SourceOptions } from './source-options.tsx';
import { Tables } from './tables.tsx';
import { useChangeKnowledge } from './use-knowledge.ts';
import './data.css';

const TABS = [
  { value: 'tables', label: 'Tables', Content: Tables },
  { value: 'glossary', label: 'Glossary', Content: Glossary },
  { value: 'examples', label: 'Examples', Content: Examples },
  { value: 'options', label: 'Options', Content: SourceOptions },
] as const;

export function DataPage({ source: { id: sourceId, name } }: { source: SourceInfo }) {
  const tab = useView((view) => view.dataTab);
  const { data: knowledge, error } = useCall('knowledge:get', { sourceId });
  const change = useChangeKnowledge(sourceId);
  const { Content } = TABS.find(({ value }) => value === tab) ?? TABS[0];
  return (
    <Page title="Data" subtitle={name} width="full">
      <div className="data">
        <Tabs label="About this source" tabs={TABS} value={tab} onChange={(dataTab) => useView.setState({ dataTab })}>
          {error && <Notice tone="danger">{error.message}</Notice>}
          {knowledge && <Content key={sourceId} sourceId={sourceId} knowledge={knowledge} change={change} />}
        </Tabs>
      </div>
    </Page>
  );
}
