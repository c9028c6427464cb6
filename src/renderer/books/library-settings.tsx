import { useState } from 'react';
import type { SourceInfo } from '../../shared/sources.ts';
import { useAction, useCall } from '../bridge/calls.ts';
import { Card, ConfirmDialog, Field, Section, Select, Switch } from '../kit/index.ts';

export function LibrarySettings() {
  const settings = useCall('books:settings', undefined).data;
  const servers = useCall('sources:list', undefined).data?.filter(({ dialect }) => dialect === 'postgresql') ?? [];
  const [chosen, setChosen] = useState<SourceInfo>();
  const configure = useAction('books:configure', {
    refresh: ['books:settings'],
    onSuccess: () => setChosen(undefined),
  });
  if (!settings) return null;

  function choose(id: string) {
    const server = servers.find((one) => one.id === id);
    if (server) setChosen(server);
    else configure.mutate({ serverId: null });
  }

  return (
    <Section title="Book library" description="The books sample keeps what it finds on Open Library.">
      <Card className="stack">
        <Switch
          label="Search Open Library without asking"
          hint="A search sends its words, and nothing else, over the internet. While this is off, you are asked each time."
          checked={settings.searchOnline}
          onChange={(searchOnline) => configure.mutate({ searchOnline })}
        />
        <Field
          label="Library on a server"
          hint="Connect a PostgreSQL database made for the purpose, choose it here, and ask it about books."
        >
          <Select value={settings.serverId ?? ''} onChange={(event) => choose(event.target.value)}>
            <option value="">None: only the books sample</option>
            {servers.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      </Card>
      {chosen && (
        <ConfirmDialog
          title={`Keep books in ${chosen.name}?`}
          confirmLabel="Create the table"
          busy={configure.isPending}
          onConfirm={() => configure.mutate({ serverId: chosen.id })}
          onClose={() => setChosen(undefined)}
        >
          Shoptalk will create a table named books in {chosen.location} and add the books that it finds. It writes
          nothing else.
        </ConfirmDialog>
      )}
    </Section>
  );
}
