import { Pencil, RotateCw } from 'lucide-react';
import type { Answer } from '../../shared/answer.ts';
import { Badge, Button, Notice } from '../kit/index.ts';
import type { AnswerProps } from './answer-props.ts';
import { askInChat } from './asking.ts';
import { Remedy } from './remedy.tsx';

const labels: Partial<Record<Answer['kind'], string>> = {
  general: 'Not from your data',
  draft: 'Draft, not run',
  cannot: 'Your data cannot answer this',
};

/** The answer's own words, dressed by its kind. */
export function AnswerSentence({ sourceId, turn, answer, onEdit }: AnswerProps & { onEdit(): void }) {
  const { kind, text } = answer;
  if (kind === 'refused') return <Notice title="That was not run">{text}</Notice>;
  if (kind === 'error') {
    const code = answer.notes[0]?.code ?? '';
    const action = (
      <>
        <Remedy code={code} sourceId={sourceId} />
        {turn.mode === 'sql' && (
          <Button size="small" icon={Pencil} onClick={onEdit}>
            Edit
          </Button>
        )}
        <Button size="small" icon={RotateCw} onClick={() => askInChat(turn.text, turn.mode, turn.id)}>
          Try again
        </Button>
      </>
    );
    return (
      <Notice tone={code === 'stopped' ? 'neutral' : 'danger'} action={action}>
        {text}
      </Notice>
    );
  }
  return (
    <>
      {labels[kind] && (
        <div>
          <Badge>{labels[kind]}</Badge>
        </div>
      )}
      <p className="turn-sentence" dir="auto">
        {text}
      </p>
    </>
  );
}
