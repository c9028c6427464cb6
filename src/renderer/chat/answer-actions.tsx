import {
  BookA,
  Bookmark,
  Check,
  CodeXml,
  Pencil,
  Pin,
  RotateCw,
  ShieldCheck,
  ThumbsDown,
  ThumbsUp,
  TriangleAlert,
} from 'lucide-react';
import { useState } from 'react';
import type { TileView } from '../../shared/workspace.ts';
import { call, useCall } from '../bridge/calls.ts';
import {
  Badge,
  Button,
  IconButton,
  Menu,
  MenuItem,
  TextDialog,
  toast,
  toastError,
  Tooltip,
  When,
} from '../kit/index.ts';
import { allRows } from '../results/rows.ts';
import { exportRows } from '../results/saving.ts';
import { SaveQuestionDialog } from '../saved/save-dialog.tsx';
import { showPage, useView } from '../state/view.ts';
import type { AnswerProps } from './answer-props.ts';
import { ConfirmAnswerDialog } from './confirm-answer-dialog.tsx';
import { useLastAnswerActions } from './last-answer.ts';
import { useRerun } from './rerun.ts';

const standings = {
  confirmed: { tone: 'success', icon: Check, label: 'Confirmed', hint: 'You confirmed this query as right.' },
  saved: { tone: 'accent', icon: Bookmark, label: 'Saved question', hint: 'Answered by a query that was saved.' },
  checked: {
    tone: 'neutral',
    icon: ShieldCheck,
    label: 'Checked',
    hint: 'The checks found no fault. Read what was counted to be sure that it is what you meant.',
  },
  doubtful: {
    tone: 'warning',
    icon: TriangleAlert,
    label: 'May be wrong',
    hint: 'The checks left a doubt about this answer.',
  },
} as const;

interface Props extends AnswerProps {
  view: TileView;
  takesCommands: boolean;
  detailsOpen: boolean;
  onDetails(state: 'closed' | 'open' | 'editing'): void;
  onReword(): void;
}

export function AnswerActions({
  sourceId,
  turn,
  answer,
  view,
  takesCommands,
  detailsOpen,
  onDetails,
  onReword,
}: Props) {
  const [dialog, setDialog] = useState<'pin' | 'save' | 'confirm' | null>(null);
  const close = () => setDialog(null);
  const rerun = useRerun(turn);
  const { data: knowledge } = useCall('knowledge:get', { sourceId }, { staleTime: Infinity });
  // Every action on a query runs it as free SQL.
  const sql = answer.kind === 'data' && !knowledge?.savedQuestionsOnly ? answer.sql : null;
  const question = turn.mode === 'question' ? turn.text : '';
  const isConfirmed = answer.confidence !== 'doubtful' && knowledge?.examples.some((example) => example.sql === sql);
  const { hint, label, ...standing } = standings[isConfirmed ? 'confirmed' : answer.confidence];

  useLastAnswerActions(takesCommands, (action) =>
    action === 'export' ? exportRows(answer, allRows(answer), question, 'csv').catch(toastError) : setDialog(action),
  );

  async function pin(title: string) {
    await call('board:pin', {
      sourceId,
      title,
      sql: sql!,
      view,
      asked: question ? { question, at: turn.at, notes: answer.notes.filter(({ level }) => level === 'doubt') } : null,
    });
    toast('Pinned to the board.', { label: 'Show', run: () => showPage('board') });
  }

  return (
    <div className="turn-actions row wrap no-print">
      {sql && (
        <>
          <Button size="small" variant="ghost" icon={Pin} onClick={() => setDialog('pin')}>
            Pin
          </Button>
          <Button size="small" variant="ghost" icon={Bookmark} onClick={() => setDialog('save')}>
            Save
          </Button>
          <Button
            size="small"
            variant="ghost"
            icon={RotateCw}
            onClick={() => (rerun.isPending ? rerun.stop() : rerun.run())}
          >
            {rerun.isPending ? 'Stop refreshing' : 'Refresh'}
          </Button>
        </>
      )}
      <Button
        size="small"
        variant="ghost"
        icon={CodeXml}
        aria-expanded={detailsOpen}
        onClick={() => onDetails(detailsOpen ? 'closed' : 'open')}
      >
        {answer.sql ? 'SQL and details' : 'Details'}
      </Button>
      {sql && <IconButton size="small" icon={ThumbsUp} label="This is right" onClick={() => setDialog('confirm')} />}
      {question && answer.kind !== 'refused' && (
        <Menu align="start" trigger={<IconButton size="small" icon={ThumbsDown} label="This is wrong" />}>
          <MenuItem icon={Pencil} onSelect={onReword}>
            Reword the question
          </MenuItem>
          <MenuItem icon={BookA} onSelect={() => useView.setState({ page: 'data', dataTab: 'glossary' })}>
            Say what your words mean
          </MenuItem>
          <MenuItem icon={CodeXml} onSelect={() => onDetails('editing')}>
            Correct the SQL
          </MenuItem>
        </Menu>
      )}
      <span className="turn-standing row muted small">
        {answer.kind === 'data' && (
          <Tooltip content={hint}>
            <span className="row">
              <Badge {...standing}>{label}</Badge>
            </span>
          </Tooltip>
        )}
        <span>
          {answer.kind === 'data' && 'As of '}
          <When at={turn.at} />
        </span>
      </span>
      {dialog === 'pin' && sql && (
        <TextDialog
          title="Pin to the board"
          description="The board works it out afresh each time that you open it."
          label="Title"
          initial={question.slice(0, 200)}
          confirmLabel="Pin"
          onConfirm={pin}
          onClose={close}
        />
      )}
      {dialog === 'save' && sql && (
        <SaveQuestionDialog sourceId={sourceId} question={question} sql={sql} at={turn.at} onClose={close} />
      )}
      {dialog === 'confirm' && sql && (
        <ConfirmAnswerDialog sourceId={sourceId} question={question} sql={sql} onClose={close} />
      )}
    </div>
  );
}
