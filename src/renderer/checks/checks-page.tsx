import { Pencil, Plus, ShieldCheck, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Answer } from '../../shared/answer.ts';
import type { DataCheck } from '../../shared/tools.ts';
import { useAction, useCall } from '../bridge/calls.ts';
import {
  Badge,
  Button,
  Card,
  Disclosure,
  EmptyState,
  IconButton,
  Notice,
  Page,
  Section,
  Spinner,
  toast,
} from '../kit/index.ts';
import { ResultView } from '../results/result-view.tsx';
import { SqlEditor } from '../sql/sql-editor.tsx';
import { CheckDialog } from './check-dialog.tsx';

function Verdict({ answer }: { answer?: Answer }) {
  if (!answer) return <Spinner />;
  if (answer.kind !== 'data') return <Badge tone="warning">Not run</Badge>;
  return answer.rows.length === 0 ? <Badge tone="success">Passes</Badge> : <Badge tone="danger">Fails</Badge>;
}

function CheckCard({ sourceId, check, onEdit }: { sourceId: string; check: DataCheck; onEdit(): void }) {
  const { id, name, sql, tables } = check;
  const answer = useCall('checks:run', { sourceId, id }).data;
  const restore = useAction('checks:add', { refresh: ['checks:list'] });
  const remove = useAction('checks:remove', {
    refresh: ['checks:list'],
    onSuccess: () =>
      toast('Data check deleted.', { label: 'Undo', run: () => restore.mutate({ sourceId, name, sql }) }),
  });
  return (
    <Card className="stack" role="group" aria-label={name}>
      <div className="row">
        <div className="grow">
          <h3>{name}</h3>
          <p className="muted small">Shown under answers about {tables.join(', ')}</p>
        </div>
        <Verdict answer={answer} />
        <IconButton icon={Pencil} label={`Edit ${name}`} onClick={onEdit} />
        <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => remove.mutate({ sourceId, id })} />
      </div>
      {answer && answer.kind !== 'data' && <Notice tone="warning">{answer.text}</Notice>}
      {!!answer?.rows.length && <ResultView answer={answer} title={name} view="table" />}
      <Disclosure title="SQL">
        <SqlEditor sourceId={sourceId} label={`SQL of ${name}`} value={sql} />
      </Disclosure>
    </Card>
  );
}

export function ChecksPage({ sourceId }: { sourceId: string }) {
  const checks = useCall('checks:list', { sourceId });
  const [editing, setEditing] = useState<{ check?: DataCheck }>();
  const addButton = (
    <Button icon={Plus} onClick={() => setEditing({})}>
      New check
    </Button>
  );
  return (
    <Page title="Data checks" actions={!!checks.data?.length && addButton}>
      {checks.error && <Notice tone="danger">{checks.error.message}</Notice>}
      {checks.data?.length === 0 && (
        <EmptyState icon={ShieldCheck} title="No data checks yet" action={addButton}>
          A check is a rule that your data should keep. Its outcome is shown under every answer that uses its tables.
        </EmptyState>
      )}
      {!!checks.data?.length && (
        <Section title="Rules" description="Each is run now, and shows the rows that break it.">
          {checks.data.map((check) => (
            <CheckCard key={check.id} sourceId={sourceId} check={check} onEdit={() => setEditing({ check })} />
          ))}
        </Section>
      )}
      {editing && <CheckDialog sourceId={sourceId} check={editing.check} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
