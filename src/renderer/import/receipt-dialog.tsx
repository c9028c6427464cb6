import { useState } from 'react';
import { useAction, useCall } from '../bridge/calls.ts';
import { Button, ConfirmDialog, Dialog, Notice, toast } from '../kit/index.ts';
import { ReceiptView } from './receipt-view.tsx';
import './import.css';

export function ReceiptDialog({ sourceId, onClose }: { sourceId: string; onClose(): void }) {
  const [confirming, setConfirming] = useState(false);
  const { data, error } = useCall('files:receipt', { sourceId }, { enabled: !confirming });
  const undo = useAction('files:undo', {
    refresh: ['sources:list', 'conversations:list'],
    onSuccess() {
      toast('The import is undone.');
      onClose();
    },
  });

  if (confirming && data) {
    return (
      <ConfirmDialog
        danger
        title="Undo this import?"
        confirmLabel="Undo import"
        busy={undo.isPending}
        onConfirm={() => undo.mutate({ sourceId })}
        onClose={() => setConfirming(false)}
      >
        {data.isFirst
          ? `It made ${data.receipt.source}, so the source is removed, with its conversations, board and saved questions.`
          : `${data.receipt.source} goes back to the rows that it had before.`}{' '}
        Your own files are not touched.
      </ConfirmDialog>
    );
  }
  const footer = (
    <>
      <Button disabled={!data} onClick={() => setConfirming(true)}>
        Undo import…
      </Button>
      <Button type="submit" variant="primary">
        Done
      </Button>
    </>
  );
  return (
    <Dialog
      size="large"
      title="Import receipt"
      description={data?.receipt.files.join(', ')}
      footer={footer}
      onSubmit={onClose}
      onClose={onClose}
    >
      {error && <Notice tone="danger">{error.message}</Notice>}
      {data && <ReceiptView receipt={data.receipt} />}
    </Dialog>
  );
}
