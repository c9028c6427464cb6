import { useEffect, useState } from 'react';
import { Badge, Spinner } from '../kit/index.ts';
import { useProgress, type Pending } from './asking.ts';
import { QuestionBubble } from './question-bubble.tsx';
import { stepInWords } from './steps.ts';

export function PendingTurn({ pending }: { pending: Pending }) {
  const progress = useProgress((all) => all[pending.requestId]);
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - pending.startedAt) / 1000)), 1000);
    return () => clearInterval(timer);
  }, [pending.startedAt]);

  return (
    <article className="turn" aria-label={pending.text} aria-busy>
      <QuestionBubble text={pending.text} mode={pending.mode} />
      {progress?.text ? (
        <>
          <div>
            <Badge>Not from your data</Badge>
          </div>
          <p className="turn-sentence">{progress.text}</p>
        </>
      ) : (
        <p className="turn-working row muted">
          <Spinner />
          {stepInWords(progress?.step ?? '')}…{seconds > 1 && <span className="small">{seconds} s</span>}
        </p>
      )}
    </article>
  );
}
