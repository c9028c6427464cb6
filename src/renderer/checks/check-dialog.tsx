import { useState } from 'react';
import type { DataCheck } from '../../shared/tools.ts';
import { useAction } from '../bridge/calls.ts';
import { Button, Dialog, Field, Input, Notice } from '../kit/index.ts';
import { SqlEditor } from '../sql/sql-editor.tsx';

interface Props {
  sourceId: string;
  /** The check to edit. Without it, a new one. */
  check?: DataCheck;
  onClose(): void;
}

export function CheckDialog({ sourceId, check, onClose }: Props) {
  const [name, setName] = useState(check?.name ?? '');
  const [sql, setSql] = useState(check?.sql ?? '');
  const add = useAction('checks:add', { refresh: ['checks:list'], quiet: true, onSuccess: onClose });
  const save = () => add.mutate({ sourceId, name, sql, replaces: check?.id });

  return (
    <Dialog
      size="large"
      title={check ? 'Edit data check' : 'New data check'}
      description="Write a query for the rows that break the rule. The check passes while it finds none."
      onClose={onClose}
      onSubmit={save}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={add.isPending} disabled={!name.trim() || !sql.trim()}>
            Save
          </Button>
        </>
      }
    >
      <Field label="Rule">
        <Input
          value={name}
          maxLength={200}
          placeholder="No price is negative"
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <SqlEditor sourceId={sourceId} label="Rows that break the rule" value={sql} onChange={setSql} onRun={save} />
      {add.error && <Notice tone="danger">{add.error.message}</Notice>}
    </Dialog>
  );
}
