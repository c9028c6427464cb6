import type { Answer } from '../../shared/answer.ts';
import { Notice } from '../kit/index.ts';
import { ResultView } from '../results/result-view.tsx';
import './saved.css';

/** An answer outside a conversation. */
export function AnswerPanel({ answer, title }: { answer: Answer; title: string }) {
  if (answer.kind !== 'data') return <Notice tone="danger">{answer.text}</Notice>;
  return (
    <div className="stack" role="status">
      <p className="saved-sentence">{answer.text}</p>
      {answer.rows.some((row) => row.some((cell) => cell !== null)) && <ResultView answer={answer} title={title} />}
      {answer.notes
        .filter(({ code }) => code !== 'saved-question')
        .map(({ code, message, level }) => (
          <Notice key={message} tone={level === 'doubt' || code === 'data-check-failed' ? 'warning' : 'neutral'}>
            {message}
          </Notice>
        ))}
    </div>
  );
}
