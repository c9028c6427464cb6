import { Check, Pencil, Play, Square } from 'lucide-react';
import { useState } from 'react';
import type { Answer } from '../../shared/answer.ts';
import { Button, Card, CopyButton, Notice, Tabs } from '../kit/index.ts';
import { SqlEditor } from '../sql/sql-editor.tsx';
import type { AnswerProps } from './answer-props.ts';
import { ConfirmAnswerDialog } from './confirm-answer-dialog.tsx';
import { useRerun } from './rerun.ts';
import { durationInWords, stepInWords } from './steps.ts';

interface Props extends AnswerProps {
  editing: boolean;
  onEditing(editing: boolean): void;
}

function Query({ sourceId, turn, answer, editing, onEditing }: Props) {
  const [edited, setEdited] = useState<string | null>(null);
  const [stage, setStage] = useState<'unchanged' | 'corrected' | 'confirming'>('unchanged');
  const sql = (editing ? edited : null) ?? answer.sql ?? '';
  const rerun = useRerun(turn, () => (endEditing(), setStage('corrected')));

  function endEditing() {
    setEdited(null);
    onEditing(false);
  }

  return (
    <div className="stack">
      <SqlEditor
        sourceId={sourceId}
        label="SQL"
        value={sql}
        onChange={editing ? setEdited : undefined}
        onRun={() => rerun.run(sql)}
        autoFocus={editing}
      />
      {editing && rerun.error && <Notice tone="danger">{rerun.error.message}</Notice>}
      <div className="row">
        {editing ? (
          <>
            <Button
              size="small"
              variant="primary"
              icon={rerun.isPending ? Square : Play}
              onClick={() => (rerun.isPending ? rerun.stop() : rerun.run(sql))}
            >
              {rerun.isPending ? 'Stop' : 'Run'}
            </Button>
            <Button size="small" onClick={endEditing}>
              Cancel
            </Button>
          </>
        ) : (
          <>
            {stage !== 'unchanged' && (
              <Button size="small" variant="primary" icon={Check} autoFocus onClick={() => setStage('confirming')}>
                Confirm as the right answer
              </Button>
            )}
            <Button size="small" icon={Pencil} onClick={() => onEditing(true)}>
              Edit SQL
            </Button>
            <CopyButton text={sql} />
            <span className="grow truncate muted small">
              {answer.tables.length > 0 && `Reads ${answer.tables.join(', ')}`}
            </span>
          </>
        )}
      </div>
      {stage === 'confirming' && (
        <ConfirmAnswerDialog
          sourceId={sourceId}
          question={turn.mode === 'question' ? turn.text : ''}
          sql={sql}
          onClose={() => setStage('corrected')}
        />
      )}
    </div>
  );
}

function Steps({ answer: { steps, ms, modelCalls, tokens } }: { answer: Answer }) {
  const calls = `${modelCalls} model ${modelCalls === 1 ? 'call' : 'calls'}, ${tokens.read.toLocaleString()} tokens read, ${tokens.written.toLocaleString()} written`;
  const rows = [...steps, { name: 'In all', ms, detail: modelCalls > 0 ? calls : 'No model was needed' }];
  return (
    <table className="table turn-steps" aria-label="Time for each step">
      <tbody>
        {rows.map((step, index) => (
          <tr key={index}>
            <th scope="row">{stepInWords(step.name)}</th>
            <td className="muted">{step.detail}</td>
            <td className="number">{durationInWords(step.ms)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function AnswerDetails(props: Props) {
  const { answer, editing } = props;
  const tabs = [
    (editing || answer.sql) && { value: 'sql', label: 'SQL' },
    { value: 'steps', label: 'Steps' },
    answer.prompt && { value: 'prompt', label: 'Prompt' },
    answer.replies.length > 0 && { value: 'replies', label: 'Model output' },
  ].filter((tab) => typeof tab === 'object' && tab !== null);
  const [chosen, setChosen] = useState('sql');
  const tab = (!editing && tabs.find(({ value }) => value === chosen)?.value) || tabs[0]!.value;
  const texts = tab === 'prompt' ? [answer.prompt] : tab === 'replies' ? answer.replies : [];

  return (
    <Card className="turn-details" ref={reveal}>
      <Tabs label="Details" tabs={editing ? tabs.slice(0, 1) : tabs} value={tab} onChange={setChosen}>
        {tab === 'sql' && <Query {...props} />}
        {tab === 'steps' && <Steps answer={answer} />}
        {texts.map((text, index) => (
          <pre key={index} className="code-block" tabIndex={0}>
            {text}
          </pre>
        ))}
      </Tabs>
    </Card>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
