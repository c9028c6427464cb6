import type { ModelList } from '../../shared/models.ts';
import { useAction } from '../bridge/calls.ts';
import { Button, Notice } from '../kit/index.ts';

export function ConsentNotice({ list: { remote, chosen } }: { list: ModelList }) {
  const allow = useAction('models:allow');
  if (!remote) return null;
  const action = (
    <Button size="small" busy={allow.isPending} onClick={() => allow.mutate({ allowed: !remote.allowed })}>
      {remote.allowed ? 'Stop sending' : 'Allow sending'}
    </Button>
  );
  return (
    <Notice
      tone="warning"
      title={`${chosen ?? 'This server'} runs at ${remote.destination}, not on this computer`}
      action={action}
    >
      {remote.allowed ? 'It is' : 'If you allow it, it will be'} sent your questions, the names of your tables and
      columns, and some of their values.{!remote.allowed && ' Until then, nothing is sent.'}
    </Notice>
  );
}
