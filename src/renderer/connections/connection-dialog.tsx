import { useState } from 'react';
import type { CallOutput } from '../../shared/contract.ts';
import type { ServerSettings } from '../../shared/sources.ts';
import { useAction, useCall } from '../bridge/calls.ts';
import { Button, CopyButton, Dialog, Field, Input, Notice } from '../kit/index.ts';
import { showSource, useView } from '../state/view.ts';
import { ServerFields } from './server-fields.tsx';
import './connections.css';

interface ConnectionDialogProps {
  /** A saved server, to change it or to give its password. */
  sourceId?: string;
  onClose(): void;
}

const BLANK: ServerSettings = { dialect: 'postgresql', host: '', database: '', user: '' };

const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

/** What follows a blank line in the message is SQL for an administrator to run. */
function Failure({ message }: { message: string }) {
  const [advice, statements] = message.split('\n\n');
  return (
    <div className="stack" ref={reveal}>
      <Notice tone="danger" action={statements && <CopyButton text={statements} />}>
        {advice}
      </Notice>
      {statements && <pre className="code-block">{statements}</pre>}
    </div>
  );
}

function ConnectionForm({ sourceId, onClose, keychain, saved }: ConnectionDialogProps & CallOutput<'servers:form'>) {
  const [settings, setSettings] = useState(saved?.settings ?? BLANK);
  const [name, setName] = useState(saved?.name ?? '');
  const [password, setPassword] = useState('');
  const [typed, setTyped] = useState('');
  const [pasted, setPasted] = useState<string>();

  const test = useAction('servers:test', { quiet: true });
  const connect = useAction('servers:connect', {
    quiet: true,
    refresh: ['sources:list'],
    onSuccess({ id }) {
      if (useView.getState().sourceId !== id) showSource(id);
      onClose();
    },
  });
  const forgetOutcome = () => [test, connect].forEach(({ reset }) => reset());
  const parse = useAction('servers:parse', {
    quiet: true,
    onSuccess(parsed, { text }) {
      setSettings(parsed.settings);
      setPasted(parsed.hasPassword ? text : undefined);
      setPassword('');
      setTyped('');
      forgetOutcome();
    },
  });

  function send({ mutate }: typeof test | typeof connect): void {
    forgetOutcome();
    mutate({ settings, name, sourceId, ...(!settings.windowsAuthentication && { password, pasted }) });
  }

  const failure = test.error ?? connect.error;
  const idle = !test.isPending && !connect.isPending && settings.host.trim() !== '';
  const footer = (
    <>
      <Button className="connection-test" disabled={!idle} busy={test.isPending} onClick={() => send(test)}>
        Test
      </Button>
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!idle} busy={connect.isPending}>
        Connect
      </Button>
    </>
  );

  return (
    <Dialog
      title={saved ? `Connect to ${saved.name}` : 'Connect to a database server'}
      description="Shoptalk only reads, whatever the login is allowed to do."
      footer={footer}
      onSubmit={() => send(connect)}
      onClose={onClose}
    >
      {!saved && (
        <Field label="Paste a URL or connection string" error={parse.error?.message}>
          <Input
            placeholder="postgresql://user:password@host/database"
            spellCheck={false}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onBlur={() => typed.trim() && parse.mutate({ text: typed })}
            onKeyDown={(event) => {
              if (event.key !== 'Enter' || !typed.trim()) return;
              event.preventDefault();
              parse.mutate({ text: typed });
            }}
            onPaste={(event) => {
              // It never goes on screen, since it may hold a password.
              event.preventDefault();
              parse.mutate({ text: event.clipboardData.getData('text') });
            }}
          />
        </Field>
      )}
      <ServerFields
        settings={settings}
        onChange={(next) => {
          setSettings(next);
          forgetOutcome();
        }}
        name={{ value: name, onChange: ({ target }) => setName(target.value) }}
        password={{
          value: password,
          autoFocus: saved?.passwordKnown === false,
          placeholder: pasted ? 'As pasted' : saved?.passwordKnown ? 'Unchanged' : undefined,
          onChange: ({ target }) => setPassword(target.value),
        }}
        passwordHint={keychain ? "Kept in this computer's keychain." : 'Not stored: there is no keychain here.'}
      />
      {failure && <Failure message={failure.message} />}
      {test.data && (
        <div role="status" ref={reveal}>
          <Notice tone={test.data.tables > 0 ? 'success' : 'warning'}>
            {test.data.tables > 0
              ? `It works. Tables and views that this user can read: ${test.data.tables.toLocaleString()}.`
              : 'The server answered, but this user can read no tables. Check the database, or ask for the right to SELECT.'}
          </Notice>
        </div>
      )}
    </Dialog>
  );
}

export function ConnectionDialog(props: ConnectionDialogProps) {
  const { data, isFetchedAfterMount } = useCall('servers:form', { sourceId: props.sourceId });
  return data && isFetchedAfterMount && <ConnectionForm {...props} {...data} />;
}
