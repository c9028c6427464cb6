import { Sparkles, Square } from 'lucide-react';
import { call, useAction } from '../bridge/calls.ts';
import { Button, Notice } from '../kit/index.ts';

interface Props {
  sourceId: string;
  question: string;
  insights: string[];
}

/** What stands out in an answer, and the button that has the model word it. */
export function Insights({ sourceId, question, insights }: Props) {
  const { mutate, data, isPending, variables } = useAction('insights:explain');
  const explanation = String(variables?.insights) === String(insights) ? data : undefined;

  function press() {
    if (isPending) void call('answers:stop', { requestId: variables.requestId! });
    else mutate({ sourceId, question: question.slice(0, 1000), insights, requestId: crypto.randomUUID() });
  }

  return (
    <div className="stack">
      <div className="row">
        <span className="grow">{insights.join(' ')}</span>
        {explanation?.kind !== 'general' && (
          <Button
            size="small"
            variant="ghost"
            className="no-print"
            icon={isPending ? Square : Sparkles}
            onClick={press}
          >
            {isPending ? 'Stop explaining' : 'Explain'}
          </Button>
        )}
      </div>
      {explanation?.kind === 'error' && <Notice tone="danger">{explanation.text}</Notice>}
      {explanation?.kind === 'general' && (
        <Notice title="In the model’s words">
          <p role="status">{explanation.text}</p>
          {explanation.notes[0] && <p className="muted small">{explanation.notes[0].message}</p>}
        </Notice>
      )}
    </div>
  );
}
