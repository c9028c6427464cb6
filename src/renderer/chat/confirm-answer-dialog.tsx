import { call } from '../bridge/calls.ts';
import { TextDialog, toast } from '../kit/index.ts';

interface Props {
  sourceId: string;
  question: string;
  sql: string;
  onClose(): void;
}

/** The question can be reworded first, because a follow-up such as "and by month?" means nothing alone. */
export function ConfirmAnswerDialog({ sourceId, question, sql, onClose }: Props) {
  return (
    <TextDialog
      title="Confirm the right answer"
      description="Shoptalk learns from it, and answers similar questions the same way."
      label="The question that it answers"
      hint="Word it so that it makes sense without this conversation."
      initial={question}
      confirmLabel="Confirm"
      onConfirm={(worded) =>
        call('examples:confirm', { sourceId, question: worded, sql }).then(() =>
          toast('Confirmed as the right answer.'),
        )
      }
      onClose={onClose}
    />
  );
}
