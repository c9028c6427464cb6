import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { Field, Input } from './form.tsx';

interface Props {
  title: string;
  description?: string;
  label: string;
  hint?: string;
  initial: string;
  confirmLabel: string;
  /** The dialog closes when this succeeds, and shows its error when it fails. */
  onConfirm(text: string): Promise<unknown>;
  onClose(): void;
}

/** Asks for one line of text, such as a name. */
export function TextDialog({ label, hint, initial, confirmLabel, onConfirm, ...dialog }: Props) {
  const [text, setText] = useState(initial);
  const confirm = useMutation({ mutationFn: onConfirm, onSuccess: dialog.onClose });
  const footer = (
    <>
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button type="submit" variant="primary" busy={confirm.isPending} disabled={!text.trim()}>
        {confirmLabel}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} size="small" footer={footer} onSubmit={() => confirm.mutate(text.trim())}>
      <Field label={label} hint={hint} error={confirm.error?.message}>
        <Input value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
    </Dialog>
  );
}
