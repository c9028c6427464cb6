import { CornerDownRight, RotateCw } from 'lucide-react';
import { memo, useState } from 'react';
import type { Turn } from '../../shared/workspace.ts';
import { Button } from '../kit/index.ts';
import { ModelSetup } from '../models/model-setup.tsx';
import { AnswerView } from './answer-view.tsx';
import { askInChat } from './asking.ts';
import { QuestionBubble, QuestionEditor } from './question-bubble.tsx';

interface Props {
  sourceId: string;
  turn: Turn;
  /** The last turn offers follow-ups. */
  isLast: boolean;
  /** The last answer with rows takes the menu's commands. */
  takesCommands: boolean;
}

export const TurnView = memo(function TurnView({ sourceId, turn, isLast, takesCommands }: Props) {
  const [editing, setEditing] = useState(false);
  const { answer } = turn;
  return (
    <article className="turn" aria-label={turn.text}>
      {editing ? (
        <QuestionEditor sourceId={sourceId} turn={turn} onClose={() => setEditing(false)} />
      ) : (
        <QuestionBubble text={turn.text} mode={turn.mode} onEdit={() => setEditing(true)} />
      )}
      {answer ? (
        <AnswerView
          sourceId={sourceId}
          turn={turn}
          answer={answer}
          takesCommands={takesCommands}
          onReword={() => setEditing(true)}
        />
      ) : (
        <div className="row">
          <p className="muted">Shoptalk closed before this was answered.</p>
          <Button size="small" icon={RotateCw} onClick={() => askInChat(turn.text, turn.mode, turn.id)}>
            Try again
          </Button>
        </div>
      )}
      {isLast && answer?.notes.some(({ code }) => code === 'no-model' || code === 'model-consent') && <ModelSetup />}
      {isLast && answer && answer.followUps.length > 0 && (
        <div className="row wrap" role="group" aria-label="Ask next">
          {answer.followUps.map((question) => (
            <button key={question} type="button" className="turn-follow-up" onClick={() => askInChat(question)}>
              <CornerDownRight aria-hidden />
              {question}
            </button>
          ))}
        </div>
      )}
    </article>
  );
});
