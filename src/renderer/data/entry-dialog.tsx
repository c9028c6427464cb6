import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call } from '../bridge/calls.ts';
import { Button, Dialog, Notice } from '../kit/index.ts';
import { SqlEditor } from '../sql/sql-editor.tsx';

interface Props {
  sourceId: string;
  title: string;
  query: { label: string; hint: string; sql: string; isOneFigure?: boolean; onChange(sql: string): void };
  canSave: boolean;
  onSave(): void;
  onClose(): void;
  children: ReactNode;
}

/** Edits something that teaches the app a query. The query is run first: a broken one would spoil later answers. */
export function EntryDialog({ sourceId, title, query, canSave, onSave, onClose, children }: Props) {
  const save = useMutation({
    async mutationFn(sql: string) {
      if (!sql) return;
      const { kind, text, rows } = await call('answers:sql', { sourceId, sql });
      if (kind !== 'data') throw new Error(text);
      if (query.isOneFigure && (rows.length !== 1 || rows[0]?.length !== 1))
        throw new Error('The query must give one figure: one row with one column.');
    },
  });
  const submit = () => canSave && save.mutate(query.sql.trim(), { onSuccess: () => (onSave(), onClose()) });
  return (
    <Dialog
      title={title}
      onClose={onClose}
      onSubmit={submit}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!canSave} busy={save.isPending}>
            Save
          </Button>
        </>
      }
    >
      {children}
      <div className="field">
        <span className="data-label">{query.label}</span>
        <SqlEditor sourceId={sourceId} label={query.label} value={query.sql} onChange={query.onChange} onRun={submit} />
        <p className="muted small">{query.hint}</p>
      </div>
      {save.error && <Notice tone="danger">{save.error.message}</Notice>}
    </Dialog>
  );
}
