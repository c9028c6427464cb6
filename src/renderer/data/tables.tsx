import { Eye, EyeOff, RefreshCw, Table2 } from 'lucide-react';
import { useState } from 'react';
import { useAction, useCall } from '../bridge/calls.ts';
import { Button, EmptyState, IconButton, Input, Notice, Spinner } from '../kit/index.ts';
import { TableDetails } from './table-details.tsx';
import type { KnowledgeProps } from './use-knowledge.ts';

const compact = new Intl.NumberFormat(undefined, { notation: 'compact' });

export function Tables(props: KnowledgeProps) {
  const { data: catalog, error, refetch } = useCall('sources:catalog', { sourceId: props.sourceId });
  const reread = useAction('sources:refresh');
  const [search, setSearch] = useState('');
  const [chosen, setChosen] = useState<string>();

  if (error)
    return (
      <div className="data-pane">
        <Notice
          tone="danger"
          action={
            <Button size="small" onClick={() => void refetch()}>
              Try again
            </Button>
          }
        >
          {error.message}
        </Notice>
      </div>
    );
  if (!catalog)
    return (
      <p className="data-pane row muted">
        <Spinner /> Reading the tables…
      </p>
    );

  const matches = ({ name }: { name: string }) => name.toLowerCase().includes(search.trim().toLowerCase());
  const found = catalog.tables.filter((table) => matches(table) || table.columns.some(matches));
  const table = found.find(({ name }) => name === chosen) ?? found[0] ?? catalog.tables[0];
  if (!table)
    return (
      <EmptyState icon={Table2} title="This source has no tables">
        If you expected some, check that this is the right database and that your login may read them.
      </EmptyState>
    );

  return (
    <div className="data-tables">
      <div className="data-table-list">
        <div className="row">
          <Input
            className="grow"
            type="search"
            aria-label="Find a table or column"
            placeholder="Find…"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <IconButton
            size="small"
            icon={RefreshCw}
            label="Read the tables again"
            onClick={() => reread.mutate({ sourceId: props.sourceId })}
          />
        </div>
        {/* Radio buttons make the list one tab stop, with arrow keys inside it. */}
        <div role="radiogroup" aria-label="Tables">
          {found.map(({ name, kind, rows }) => {
            const isHidden = props.knowledge.hiddenTables.includes(name);
            const Icon = isHidden ? EyeOff : kind === 'view' ? Eye : Table2;
            return (
              <label key={name} className={isHidden ? 'row muted' : 'row'} title={name}>
                <input
                  type="radio"
                  name="table"
                  aria-label={isHidden ? `${name} (hidden)` : name}
                  checked={name === table.name}
                  onChange={() => setChosen(name)}
                />
                <Icon aria-hidden />
                <span className="grow truncate">{name}</span>
                {rows !== null && <span className="muted small">{compact.format(rows)}</span>}
              </label>
            );
          })}
        </div>
        {found.length === 0 && <p className="muted small">No table or column has that name.</p>}
      </div>
      <TableDetails {...props} catalog={catalog} table={table} onOpen={(name) => (setSearch(''), setChosen(name))} />
    </div>
  );
}
