import { useState } from 'react';
import { useAction, useCall } from '../bridge/calls.ts';
import { Button, Dialog, Field, Input, Notice, toast } from '../kit/index.ts';
import { showPage } from '../state/view.ts';
import { Wording } from './wording.tsx';

interface Props {
  sourceId: string;
  /** Empty for SQL that was typed. */
  question: string;
  sql: string;
  /** When it was answered. */
  at?: number;
  onClose(): void;
}

export function SaveQuestionDialog({ sourceId, sql, at, onClose, ...props }: Props) {
  const [question, setQuestion] = useState(props.question);
  const [typedName, setTypedName] = useState<string>();
  const answered = { sourceId, question, sql, at };
  const hasQuestion = question.trim() !== '';
  const preview = useCall('saved:preview', answered, { enabled: hasQuestion, keepPrevious: true });
  const template = hasQuestion ? preview.data : undefined;
  const name = typedName ?? template?.wordings[0]!.replace(/\s*\?$/, '').slice(0, 200) ?? '';
  const saved = useCall('saved:list', { sourceId }).data;
  const replaces = saved?.some((one) => one.name.toLowerCase() === name.trim().toLowerCase());
  const add = useAction('saved:add', {
    refresh: ['saved:list'],
    quiet: true,
    onSuccess() {
      toast('Question saved.', { label: 'Show', run: () => showPage('saved') });
      onClose();
    },
  });
  const error = preview.error ?? add.error;

  return (
    <Dialog
      title="Save this question"
      description="Ask it again, with these values or others, and it is answered at once with no model."
      onClose={onClose}
      onSubmit={() => add.mutate({ ...answered, name })}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={add.isPending} disabled={!template || !name.trim()}>
            {replaces ? 'Replace' : 'Save'}
          </Button>
        </>
      }
    >
      <Field label="Question" hint="Word it in full. Each value that it shares with the query can be changed later.">
        <Input value={question} onChange={(event) => setQuestion(event.target.value)} />
      </Field>
      <Field label="Name" hint={replaces && 'A saved question has this name already, and will be replaced.'}>
        <Input value={name} maxLength={200} onChange={(event) => setTypedName(event.target.value)} />
      </Field>
      {template && (
        <Notice title={template.parameters.length > 0 ? 'It will be saved as' : 'It has no values to change'}>
          <p>
            <Wording template={template} />
          </p>
        </Notice>
      )}
      {error && <Notice tone="danger">{error.message}</Notice>}
    </Dialog>
  );
}
