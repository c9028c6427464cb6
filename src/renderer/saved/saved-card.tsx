import { Play, Trash2 } from 'lucide-react';
import { useId, useState } from 'react';
import type { SavedQuestion } from '../../shared/tools.ts';
import { call, useAction } from '../bridge/calls.ts';
import { Button, Card, ConfirmDialog, Disclosure, Field, IconButton, Input } from '../kit/index.ts';
import { SqlEditor } from '../sql/sql-editor.tsx';
import { AnswerPanel } from './answer-panel.tsx';
import { parameterInWords, Wording } from './wording.tsx';

const USUAL_PERIODS = [
  'today',
  'yesterday',
  'this week',
  'last week',
  'this month',
  'last month',
  'this year',
  'last year',
];
const KEYBOARDS = { integer: 'numeric', number: 'decimal', text: 'text', period: 'text' } as const;

export function SavedCard({ sourceId, saved }: { sourceId: string; saved: SavedQuestion }) {
  const { id, name, parameters } = saved;
  const [values, setValues] = useState(() => Object.fromEntries(parameters.map((one) => [one.name, one.example])));
  const [removing, setRemoving] = useState(false);
  const periodsId = useId();
  const run = useAction('saved:run');
  const remove = useAction('saved:remove', { refresh: ['saved:list'] });
  const requestId = run.variables?.requestId;
  const sql =
    run.data?.sql ?? saved.query.map((piece) => (typeof piece === 'string' ? piece : `{${piece.parameter}}`)).join('');

  return (
    <Card className="stack" role="group" aria-label={name}>
      <div className="row">
        <div className="grow">
          <h3>
            <Wording template={saved} />
          </h3>
          {!saved.wordings[0]!.startsWith(name) && <p className="muted small">Saved as {name}</p>}
        </div>
        <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => setRemoving(true)} />
      </div>
      <form
        className="saved-form"
        onSubmit={(event) => {
          event.preventDefault();
          run.mutate({ sourceId, id, values, requestId: crypto.randomUUID() });
        }}
      >
        {parameters.map((parameter) => (
          <Field
            key={parameter.name}
            label={parameterInWords(parameter).replace(/^./, (letter) => letter.toUpperCase())}
          >
            <Input
              required
              inputMode={KEYBOARDS[parameter.type]}
              list={parameter.type === 'period' ? periodsId : undefined}
              value={values[parameter.name]}
              onChange={(event) => setValues({ ...values, [parameter.name]: event.target.value })}
            />
          </Field>
        ))}
        <datalist id={periodsId}>
          {USUAL_PERIODS.map((period) => (
            <option key={period} value={period} />
          ))}
        </datalist>
        <Button type="submit" icon={Play} busy={run.isPending}>
          Run
        </Button>
        {run.isPending && requestId && (
          <Button variant="ghost" onClick={() => void call('answers:stop', { requestId })}>
            Stop
          </Button>
        )}
      </form>
      {run.data && <AnswerPanel answer={run.data} title={name} />}
      <Disclosure title="SQL">
        <SqlEditor sourceId={sourceId} label={`SQL of ${name}`} value={sql} />
      </Disclosure>
      {removing && (
        <ConfirmDialog
          danger
          title="Delete this saved question?"
          confirmLabel="Delete"
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ sourceId, id })}
          onClose={() => setRemoving(false)}
        >
          “{name}” will be deleted. Your data stays as it is.
        </ConfirmDialog>
      )}
    </Card>
  );
}
