import { useState } from 'react';
import type { ImportChoices } from '../../shared/files.ts';
import { countOf } from '../../shared/receipt-words.ts';
import { useAction, useCall } from '../bridge/calls.ts';
import { Button, Checkbox, Dialog, Field, Notice, Progress, Select, toast } from '../kit/index.ts';
import { showDialog } from '../state/dialogs.ts';
import { showSource } from '../state/view.ts';
import { FoundTableCard } from './found-table.tsx';
import { NameField } from './name-field.tsx';
import { Question, ReadingOptions, type Choosing } from './questions.tsx';
import { ReceiptView } from './receipt-view.tsx';
import { usePreview } from './use-preview.ts';
import './import.css';

interface ImportDialogProps {
  paths: string[];
  /** The name of an imported source to add to. */
  into?: string;
  onClose(): void;
}

function Destination({ into, newName, onChange }: { into?: string; newName?: string; onChange(into?: string): void }) {
  const imported = useCall('sources:list', undefined).data?.filter(({ kind }) => kind === 'import') ?? [];
  const existing = imported.find(({ name }) => name.toLowerCase() === into?.toLowerCase());
  return (
    <div className="import-fields">
      {imported.length > 0 && (
        <Field label="Import into">
          <Select value={existing?.name ?? ''} onChange={({ target }) => onChange(target.value || undefined)}>
            <option value="">A new source</option>
            {imported.map(({ id, name }) => (
              <option key={id}>{name}</option>
            ))}
          </Select>
        </Field>
      )}
      {!existing && <NameField label="Source name" name={into ?? newName ?? ''} onChange={onChange} />}
    </div>
  );
}

export function ImportDialog({ paths, into: firstInto, onClose }: ImportDialogProps) {
  const [into, setInto] = useState(firstInto);
  const [choices, setChoices] = useState<ImportChoices>({});
  const { importId, working, progress, preview, error } = usePreview(paths, into, choices);
  const commit = useAction('files:commit', {
    refresh: ['sources:list'],
    onSuccess({ source, receipt }) {
      showSource(source.id);
      onClose();
      toast(`${countOf(receipt.rowsKept, 'row')} imported into ${source.name}.`, {
        label: 'Receipt',
        run: () => showDialog({ name: 'receipt', source }),
      });
    },
  });

  const choosing: Choosing = {
    choices,
    choose: (more) => setChoices({ ...choices, ...more }),
    chooseForTable: (id, more) =>
      setChoices({ ...choices, tables: { ...choices.tables, [id]: { ...choices.tables?.[id], ...more } } }),
  };
  const { choose, chooseForTable } = choosing;
  const ready = preview && !working && !error && preview.questions.length === 0;
  const footer = (
    <>
      <div className="grow import-progress small muted" role="status">
        {working ? `${progress.step}…` : preview?.questions.length ? 'Answer the question above to go on.' : ''}
        {working && <Progress label="Import" value={progress.fraction} />}
      </div>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!ready} busy={commit.isPending}>
        Import
      </Button>
    </>
  );

  return (
    <Dialog
      size="large"
      title={paths.length > 1 ? `Import ${paths.length} files` : `Import ${paths[0]?.split(/[\\/]/).at(-1)}`}
      description="Check the figures against your own. Your files are copied, never changed."
      footer={footer}
      onSubmit={() => ready && commit.mutate({ importId })}
      onClose={onClose}
    >
      {error && <Notice tone="danger">{error}</Notice>}
      {preview?.questions.map((question) => (
        <Question key={question.tableId + question.about} question={question} {...choosing} />
      ))}
      {(preview || into) && <Destination into={into} newName={preview?.receipt.source} onChange={setInto} />}
      {preview && (
        <>
          {preview.existing && (
            <Checkbox
              label={`Replace everything in ${preview.receipt.source} with these files`}
              checked={choices.replace ?? false}
              onChange={(replace) => choose({ replace })}
            />
          )}
          {(preview.stacked || choices.stack === false) && (
            <Checkbox
              label="Make one table of sheets and files that have the same columns"
              checked={choices.stack ?? true}
              onChange={(stack) => choose({ stack, tables: {} })}
            />
          )}
          {preview.found.map((table) => (
            <FoundTableCard
              key={table.id}
              table={table}
              canSkip={preview.found.length > 1}
              choices={choices.tables?.[table.id] ?? {}}
              choose={(more) => chooseForTable(table.id, more)}
            />
          ))}
          {preview.skipped.map(({ id, origin }) => (
            <Notice
              key={id}
              action={
                <Button size="small" onClick={() => chooseForTable(id, { skip: false })}>
                  Include
                </Button>
              }
            >
              {origin} is left out.
            </Notice>
          ))}
        </>
      )}
      {(preview || error) && <ReadingOptions {...choosing} />}
      {preview && <ReceiptView receipt={preview.receipt} />}
    </Dialog>
  );
}
