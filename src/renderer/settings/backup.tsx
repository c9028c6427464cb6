import { useState } from 'react';
import { bridge } from '../bridge/bridge.ts';
import { call, useAction } from '../bridge/calls.ts';
import { Button, Dialog, Notice, toast, toastError } from '../kit/index.ts';

const EXTENSION = 'shoptalk';

export async function backUp(): Promise<void> {
  const name = `Shoptalk backup ${new Date().toLocaleDateString('sv')}.${EXTENSION}`;
  if (await bridge.saveFile(name, (path) => call('workspace:back-up', { path }))) toast('The workspace is backed up.');
}

export function RestoreDialog({ onClose }: { onClose(): void }) {
  const [path, setPath] = useState<string>();
  const restore = useAction('workspace:restore', { quiet: true });

  // Everything on screen belongs to the workspace that was replaced, so the page starts again.
  if (restore.data)
    return (
      <Dialog
        size="small"
        title="The backup is restored"
        description="The workspace that it replaced is kept in this backup:"
        onClose={() => location.reload()}
        onSubmit={() => location.reload()}
        footer={
          <Button type="submit" variant="primary">
            Continue
          </Button>
        }
      >
        <p className="code-block small">{restore.data.previous}</p>
      </Dialog>
    );

  async function choose() {
    const [chosen] = await bridge.pickFiles({ title: 'Choose a backup', extensions: [EXTENSION] });
    if (!chosen) return;
    setPath(chosen);
    restore.reset();
  }

  return (
    <Dialog
      size="small"
      title="Restore a backup"
      description="It replaces your sources, conversations, boards and settings. What is here now is backed up first."
      onClose={() => restore.isPending || onClose()}
      onSubmit={() => path && restore.mutate({ path })}
      footer={
        <>
          <Button disabled={restore.isPending} onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" variant="danger" disabled={!path} busy={restore.isPending}>
            Replace the workspace
          </Button>
        </>
      }
    >
      <div className="row">
        <Button disabled={restore.isPending} onClick={() => choose().catch(toastError)}>
          Choose a backup…
        </Button>
        <span className="grow truncate muted">{path?.split(/[\\/]/).at(-1) ?? 'None chosen'}</span>
      </div>
      {restore.error && <Notice tone="danger">{restore.error.message}</Notice>}
    </Dialog>
  );
}
