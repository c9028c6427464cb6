import { Search } from 'lucide-react';
import { useState } from 'react';
import { formatBytes } from '../../shared/format-bytes.ts';
import type { ModelList, Nearby, ServerKind } from '../../shared/models.ts';
import { useAction } from '../bridge/calls.ts';
import { Button, Field, Input, Section } from '../kit/index.ts';
import { importModelFile } from './copying.ts';

const KINDS: Record<ServerKind, string> = {
  own: 'Shoptalk’s own runner',
  ollama: 'Ollama',
  'lm-studio': 'LM Studio',
  openai: 'An OpenAI-compatible server',
};

export function ServerPanel({ server: { kind, url, fixed } }: Pick<ModelList, 'server'>) {
  const connect = useAction('models:connect');
  const nearby = useAction('models:nearby');
  const description = url
    ? `${kind ? KINDS[kind] : 'The server'} at ${url}.${fixed ? ' The variable LLM_API_URL names it, so it cannot be changed here.' : ''}`
    : 'Shoptalk’s own runner, on this computer. Nothing that you ask leaves it.';
  const goBack = url && !fixed && (
    <Button busy={connect.isPending} onClick={() => connect.mutate({ url: null })}>
      Use Shoptalk’s own runner
    </Button>
  );
  const look = (
    <Button icon={Search} busy={nearby.isPending} onClick={() => nearby.mutate(undefined)}>
      Look for them
    </Button>
  );
  return (
    <>
      <Section title="Where models run" description={description} actions={goBack}>
        {null}
      </Section>
      {!fixed && (
        <>
          <Section
            title="Already have Ollama or LM Studio?"
            description="Use their models, with no second download."
            actions={look}
          >
            {nearby.data && <Found found={nearby.data} onUse={(found) => connect.mutate({ url: found })} />}
          </Section>
          <OtherServer />
        </>
      )}
    </>
  );
}

function Found({ found: { servers, files }, onUse }: { found: Nearby; onUse(url: string): void }) {
  const rows = [
    ...servers.map(({ kind, url, models }) => ({
      key: url,
      title: `${KINDS[kind]} at ${url}`,
      detail: models.join(', ') || 'No models',
      action: 'Use',
      run: () => onUse(url),
    })),
    ...files.map(({ path, name, bytes }) => ({
      key: path,
      title: name,
      detail: `LM Studio’s file, ${formatBytes(bytes)}`,
      action: 'Add a copy',
      run: () => void importModelFile(path),
    })),
  ];
  if (rows.length === 0) return <p role="status">Neither was found. If one is installed, start it and look again.</p>;
  return (
    <ul className="models-list card">
      {rows.map(({ key, title, detail, action, run }) => (
        <li key={key} className="models-row row">
          <div className="grow">
            <strong className="models-name">{title}</strong>
            <p className="muted small">{detail}</p>
          </div>
          <Button size="small" onClick={run}>
            {action}
          </Button>
        </li>
      ))}
    </ul>
  );
}

function OtherServer() {
  const [url, setUrl] = useState('');
  const [apiKey, setApiKey] = useState('');
  const connect = useAction('models:connect', { quiet: true, onSuccess: () => (setUrl(''), setApiKey('')) });
  return (
    <Section
      title="Another server"
      description="Ollama, LM Studio, llama-server or any OpenAI-compatible address. If it is not on this computer, you are asked before any data is sent."
    >
      <form className="models-inline" onSubmit={(event) => (event.preventDefault(), connect.mutate({ url, apiKey }))}>
        <Field label="Address" error={connect.error?.message}>
          <Input
            value={url}
            placeholder="http://127.0.0.1:8080"
            spellCheck={false}
            onChange={(event) => setUrl(event.target.value)}
          />
        </Field>
        <Field label="Key, if it needs one">
          <Input type="password" value={apiKey} onChange={(event) => setApiKey(event.target.value)} />
        </Field>
        <Button type="submit" busy={connect.isPending} disabled={!url.trim()}>
          Connect
        </Button>
      </form>
    </Section>
  );
}
