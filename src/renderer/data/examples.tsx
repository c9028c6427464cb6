import { Download, GraduationCap, Plus, Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Example } from '../../shared/knowledge.ts';
import { bridge } from '../bridge/bridge.ts';
import { call } from '../bridge/calls.ts';
import { Button, Card, EmptyState, Field, Input, Section, Switch, toast, toastError } from '../kit/index.ts';
import { EntryDialog } from './entry-dialog.tsx';
import { EntryList } from './entry-list.tsx';
import type { KnowledgeProps } from './use-knowledge.ts';

const MAX_FILE_MEGABYTES = 5;

export function Examples({ sourceId, knowledge, change }: KnowledgeProps) {
  const [editing, setEditing] = useState<{ position: number; example: Example }>();
  const picker = useRef<HTMLInputElement>(null);
  const { examples } = knowledge;

  async function importFrom(file: File) {
    if (file.size > MAX_FILE_MEGABYTES * 1e6)
      throw new Error(`A file of examples is at most ${MAX_FILE_MEGABYTES} MB.`);
    const after = await call('examples:import', { sourceId, jsonl: await file.text() });
    const added = after.examples.length - examples.length;
    toast(`Read ${file.name}: ${added.toLocaleString()} new ${added === 1 ? 'example' : 'examples'}.`);
  }

  const exportAll = () => bridge.saveFile('examples.jsonl', (path) => call('examples:save', { sourceId, path }));

  function remove(example: Example, position: number) {
    change((latest) => ({ examples: latest.examples.toSpliced(position, 1) }));
    const run = () => change((latest) => ({ examples: latest.examples.toSpliced(position, 0, example) }));
    toast('Removed the example.', { label: 'Undo', run });
  }

  return (
    <div className="data-pane stack">
      <Section
        title="Examples"
        description="Questions with their right queries."
        actions={
          <>
            <Button variant="ghost" icon={Upload} onClick={() => picker.current?.click()}>
              Import
            </Button>
            <Button
              variant="ghost"
              icon={Download}
              disabled={!examples[0]}
              onClick={() => exportAll().catch(toastError)}
            >
              Export
            </Button>
            <Button
              icon={Plus}
              onClick={() => setEditing({ position: examples.length, example: { question: '', sql: '' } })}
            >
              Add an example
            </Button>
          </>
        }
      >
        <Card>
          <Switch
            label="Use examples"
            hint="The model is shown those that are most like the question."
            checked={knowledge.useExamples}
            onChange={(useExamples) => change(() => ({ useExamples }))}
          />
        </Card>
        {examples.length > 0 ? (
          <EntryList
            entries={examples.map((example, position) => ({
              title: example.question,
              body: <code className="muted">{example.sql}</code>,
              actions: { edit: () => setEditing({ position, example }), remove: () => remove(example, position) },
            }))}
          />
        ) : (
          <EmptyState icon={GraduationCap} title="No examples yet">
            Confirm or correct an answer in the chat, or import a JSONL file with a question and its sql on each line.
          </EmptyState>
        )}
      </Section>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".jsonl,.ndjson,.json,.txt"
        onChange={({ target }) => {
          if (target.files?.[0]) importFrom(target.files[0]).catch(toastError);
          target.value = '';
        }}
      />
      {editing && (
        <ExampleDialog
          sourceId={sourceId}
          original={editing.example}
          others={examples.toSpliced(editing.position, 1)}
          onSave={(example) =>
            change((latest) => ({ examples: latest.examples.toSpliced(editing.position, 1, example) }))
          }
          onClose={() => setEditing(undefined)}
        />
      )}
    </div>
  );
}

interface DialogProps {
  sourceId: string;
  original: Example;
  others: Example[];
  onSave(example: Example): void;
  onClose(): void;
}

function ExampleDialog({ sourceId, original, others, onSave, onClose }: DialogProps) {
  const [question, setQuestion] = useState(original.question);
  const [sql, setSql] = useState(original.sql);
  const isTaken = others.some((other) => other.question.toLowerCase() === question.trim().toLowerCase());
  return (
    <EntryDialog
      sourceId={sourceId}
      title={original.question ? 'Edit the example' : 'Add an example'}
      query={{ label: 'Query', hint: 'It is run once, to see that it works.', sql, onChange: setSql }}
      canSave={Boolean(question.trim() && sql.trim()) && !isTaken}
      onSave={() => onSave({ question: question.trim(), sql: sql.trim() })}
      onClose={onClose}
    >
      <Field label="Question" error={isTaken ? 'Another example has this question.' : null}>
        <Input value={question} onChange={(event) => setQuestion(event.target.value)} />
      </Field>
    </EntryDialog>
  );
}
