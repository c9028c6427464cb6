import { Download, FolderOpen } from 'lucide-react';
import { useState } from 'react';
import { formatBytes } from '../../shared/format-bytes.ts';
import type { ListedModel, ModelList } from '../../shared/models.ts';
import { useAction } from '../bridge/calls.ts';
import { Button, Field, Input, Section } from '../kit/index.ts';
import { chooseModelFile } from './copying.ts';
import { ModelRow } from './model-row.tsx';

export function LibraryPanel({ list }: { list: ModelList }) {
  const installed = list.models.filter((model) => model.installed);
  const suggested = list.models.filter((model) => !model.installed).toSorted((a, b) => +b.recommended - +a.recommended);
  const rows = (models: ListedModel[]) => (
    <ul className="models-list card">
      {models.map((model) => (
        <ModelRow key={model.name} model={model} list={list} />
      ))}
    </ul>
  );
  return (
    <>
      <Section title="Installed" description={list.server.url && `On the server at ${list.server.url}.`}>
        {installed.length > 0 ? rows(installed) : <p className="muted">No model yet.</p>}
      </Section>
      {suggested.length > 0 && (
        <Section
          title="Suggested"
          description={`This computer has ${formatBytes(list.machineBytes)} of memory. Larger models are usually right more often, and slower.`}
        >
          {rows(suggested)}
        </Section>
      )}
      {(list.server.kind === 'own' || list.server.kind === 'ollama') && <OtherModel />}
    </>
  );
}

function OtherModel() {
  const [name, setName] = useState('');
  const download = useAction('models:download', { quiet: true, onSuccess: () => setName('') });
  const chooseFile = (
    <Button icon={FolderOpen} onClick={chooseModelFile}>
      Add a model file…
    </Button>
  );
  return (
    <Section
      title="Another model"
      description="By name, or from a .gguf file, which you can also drop on this window."
      actions={chooseFile}
    >
      <form className="models-inline" onSubmit={(event) => (event.preventDefault(), download.mutate({ name }))}>
        <Field
          label="Name or address at Ollama or Hugging Face"
          error={download.error?.message}
          hint="Check that its licence allows your use."
        >
          <Input
            value={name}
            placeholder="hf.co/owner/repository:Q4_K_M"
            spellCheck={false}
            onChange={(event) => setName(event.target.value)}
          />
        </Field>
        <Button type="submit" icon={Download} disabled={!name.trim()}>
          Download
        </Button>
      </form>
    </Section>
  );
}
