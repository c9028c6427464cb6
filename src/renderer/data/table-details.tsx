import { EyeOff } from 'lucide-react';
import { useState } from 'react';
import type { Catalog, Table } from '../../shared/catalog.ts';
import { PREVIEW_ROWS } from '../../shared/workspace.ts';
import { useCall } from '../bridge/calls.ts';
import { Badge, EmptyState, Notice, Segmented, Spinner, Switch } from '../kit/index.ts';
import { ResultView } from '../results/result-view.tsx';
import { rowsInWords } from '../results/row-count.ts';
import { Columns, Description } from './columns.tsx';
import type { KnowledgeProps } from './use-knowledge.ts';

const PARTS = [
  { value: 'columns', label: 'Columns' },
  { value: 'rows', label: 'Rows' },
  { value: 'joins', label: 'Joins' },
] as const;

interface JoinsProps {
  catalog: Catalog;
  table: Table;
  onOpen(table: string): void;
}

export function TableDetails({ catalog, table, onOpen, ...props }: KnowledgeProps & JoinsProps) {
  const [part, setPart] = useState<(typeof PARTS)[number]['value']>('columns');
  const isHidden = props.knowledge.hiddenTables.includes(table.name);
  const setHidden = (hide: boolean) =>
    props.change(({ hiddenTables }) => ({
      hiddenTables: [...hiddenTables.filter((name) => name !== table.name), ...(hide ? [table.name] : [])],
    }));
  return (
    <section className="data-table stack" aria-label={table.name}>
      <div className="row">
        <h2 className="truncate">{table.name}</h2>
        {table.kind === 'view' && <Badge>View</Badge>}
        <span className="grow truncate muted">{table.rows !== null && rowsInWords(table.rows)}</span>
        <Switch label="Hide from questions" checked={isHidden} onChange={setHidden} />
      </div>
      <Description
        key={table.name}
        {...props}
        of={table.name}
        placeholder={table.comment ?? 'Say what one row of this table is'}
      />
      <Segmented label="Show" options={PARTS} value={part} onChange={(next) => setPart(next)} />
      {part === 'columns' && <Columns {...props} table={table} />}
      {part === 'joins' && <Joins catalog={catalog} table={table} onOpen={onOpen} />}
      {part === 'rows' && !isHidden && <Rows sourceId={props.sourceId} table={table.name} />}
      {part === 'rows' && isHidden && (
        <EmptyState icon={EyeOff} title="This table is hidden">
          No query can read it, and the model is not told about it.
        </EmptyState>
      )}
    </section>
  );
}

function Rows(input: { sourceId: string; table: string }) {
  const { data: answer, error } = useCall('tables:rows', input);
  const problem = error?.message ?? (answer && answer.kind !== 'data' && answer.text);
  if (problem) return <Notice tone="danger">{problem}</Notice>;
  if (!answer) return <Spinner />;
  return (
    <>
      <ResultView fill view="table" answer={{ ...answer, chart: null }} title={input.table} />
      {answer.truncated && (answer.rowCount ?? PREVIEW_ROWS) === PREVIEW_ROWS && (
        <p className="muted small">At most the first {rowsInWords(PREVIEW_ROWS)} are here. Ask in the chat for more.</p>
      )}
    </>
  );
}

function Joins({ catalog, table, onOpen }: JoinsProps) {
  const joins = catalog.joins.filter(({ from, to }) => [from.table, to.table].includes(table.name));
  if (joins.length === 0) return <p className="muted">No link between this table and another is known.</p>;
  return (
    <ul className="card data-list">
      {joins.map(({ from, to, inferred }, index) => {
        const isChild = from.table === table.name;
        const other = isChild ? to.table : from.table;
        return (
          <li key={index} className="row">
            <div className="grow">
              <p>
                {isChild ? 'Each row belongs to one row of ' : 'Each row can have many rows of '}
                <button type="button" className="data-link" onClick={() => onOpen(other)}>
                  {other}
                </button>
              </p>
              <code className="muted">
                {from.columns.map((name, at) => `${from.table}.${name} = ${to.table}.${to.columns[at]}`).join(' and ')}
              </code>
            </div>
            {inferred && <Badge tone="accent">Inferred</Badge>}
          </li>
        );
      })}
    </ul>
  );
}
