import { Calculator, Info, Lightbulb, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Answer, Note } from '../../shared/answer.ts';
import type { Cell } from '../../shared/cells.ts';
import type { TileView } from '../../shared/workspace.ts';
import { useCall } from '../bridge/calls.ts';
import { Button, CopyButton, Notice } from '../kit/index.ts';
import { ResultView } from '../results/result-view.tsx';
import { Insights } from '../saved/insights.tsx';
import { SqlEditor } from '../sql/sql-editor.tsx';
import { AnswerActions } from './answer-actions.tsx';
import { AnswerDetails } from './answer-details.tsx';
import type { AnswerProps } from './answer-props.ts';
import { AnswerSentence } from './answer-sentence.tsx';
import { askInChat } from './asking.ts';
import { DrillDialog } from './drill-dialog.tsx';

function Remark({ icon: Icon, children }: { icon: LucideIcon; children: ReactNode }) {
  return (
    <li>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
    </li>
  );
}

/** By the answer's own sentence, or the badge of its kind. */
const isSaidAlready = ({ code, message }: Note, { kind, text }: Answer) =>
  code === kind || text.toLowerCase().includes(message.toLowerCase().replace(/\.$/, ''));

export function AnswerView({
  takesCommands,
  onReword,
  ...props
}: AnswerProps & { takesCommands: boolean; onReword(): void }) {
  const { sourceId, turn, answer } = props;
  const [view, setView] = useState<TileView>('auto');
  const [details, setDetails] = useState<'closed' | 'open' | 'editing'>('closed');
  const [drilled, setDrilled] = useState<Cell[] | null>(null);
  const sql = answer.sql ?? '';
  const hasRows = answer.kind === 'data' && answer.rows.length > 0;
  const { data: canDrill } = useCall(
    'drill:offered',
    { sourceId, sql },
    { enabled: hasRows && sql !== '', staleTime: Infinity },
  );
  const notes = answer.notes.filter((note) => !isSaidAlready(note, answer));
  const doubts = notes.filter(({ level }) => level === 'doubt');

  return (
    <>
      <AnswerSentence {...props} onEdit={onReword} />
      {doubts.length > 0 && (
        <Notice tone="warning" title="Check this before you rely on it">
          {doubts.map(({ message }, index) => (
            <p key={index}>{message}</p>
          ))}
        </Notice>
      )}
      {answer.choices.length > 0 && (
        <div className="row wrap turn-choices" role="group" aria-label="Choices">
          {answer.choices.map(({ label, question }, index) => (
            <Button key={index} onClick={() => askInChat(question)}>
              {label}
            </Button>
          ))}
        </div>
      )}
      {hasRows && (
        <ResultView
          answer={answer}
          at={turn.at}
          title={turn.mode === 'sql' ? answer.tables.join(' ') : turn.text}
          view={view}
          onViewChange={setView}
          onDrill={canDrill ? setDrilled : undefined}
        />
      )}
      {answer.kind === 'draft' && (
        <>
          <SqlEditor sourceId={sourceId} label="Drafted SQL" value={sql} />
          <div>
            <CopyButton text={sql} label="Copy SQL" />
          </div>
        </>
      )}
      <ul className="turn-remarks">
        {answer.counted && (
          <Remark icon={Calculator}>
            <strong>What was counted:</strong> {answer.counted}
          </Remark>
        )}
        {notes.map(
          ({ level, message }, index) =>
            level === 'info' && (
              <Remark key={index} icon={Info}>
                {message}
              </Remark>
            ),
        )}
        {answer.insights.length > 0 && (
          <Remark icon={Lightbulb}>
            <Insights sourceId={sourceId} question={turn.text} insights={answer.insights} />
          </Remark>
        )}
      </ul>
      <AnswerActions
        {...props}
        view={view}
        takesCommands={takesCommands}
        detailsOpen={details !== 'closed'}
        onDetails={setDetails}
        onReword={onReword}
      />
      {details !== 'closed' && (
        <AnswerDetails
          {...props}
          editing={details === 'editing'}
          onEditing={(editing) => setDetails(editing ? 'editing' : 'open')}
        />
      )}
      {drilled && <DrillDialog sourceId={sourceId} answer={answer} row={drilled} onClose={() => setDrilled(null)} />}
    </>
  );
}
