import { KeyRound, Lock } from 'lucide-react';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Column, Table } from '../../shared/catalog.ts';
import type { CellType } from '../../shared/cells.ts';
import { Badge, Input } from '../kit/index.ts';
import type { KnowledgeProps } from './use-knowledge.ts';

const TYPE_WORDS: Record<CellType, string> = {
  integer: 'Whole number',
  decimal: 'Number',
  float: 'Number',
  text: 'Text',
  date: 'Date',
  timestamp: 'Date and time',
  boolean: 'Yes or no',
  binary: 'Binary',
  null: 'Any',
};

function valuesInWords({ type, profile }: Column): string {
  if (!profile || type === 'binary') return '';
  if (profile.distinct === 0) return 'Empty';
  const isRange = type !== 'text' && type !== 'boolean' && profile.min !== null && profile.distinct > 2;
  if (isRange) return `${profile.min} to ${profile.max}`;
  return profile.samples.join(', ') + (profile.distinct > profile.samples.length ? '…' : '');
}

/** Saved on Enter and on leaving the field. `of` is `table` or `table.column`. */
export function Description({
  of,
  placeholder,
  knowledge,
  change,
}: KnowledgeProps & { of: string; placeholder: string }) {
  const saved = Object.hasOwn(knowledge.descriptions, of) ? knowledge.descriptions[of] : '';
  function save(text: string) {
    if (text === saved) return;
    change(({ descriptions }) => ({
      descriptions: Object.fromEntries(Object.entries({ ...descriptions, [of]: text }).filter(([, kept]) => kept)),
    }));
  }
  // A shortcut can close the page while the field still has the focus.
  const input = useRef<HTMLInputElement>(null);
  const saveLast = useEffectEvent(save);
  useEffect(() => {
    const field = input.current;
    return () => saveLast(field?.value.trim() ?? '');
  }, []);
  return (
    <Input
      ref={input}
      className="data-description"
      aria-label={`Description of ${of}`}
      placeholder={placeholder}
      maxLength={300}
      defaultValue={saved}
      onBlur={(event) => save(event.target.value.trim())}
      onKeyDown={(event) => event.key === 'Enter' && save(event.currentTarget.value.trim())}
    />
  );
}

export function Columns({ table, ...props }: KnowledgeProps & { table: Table }) {
  return (
    <div className="card data-columns">
      <table className="table">
        <thead>
          <tr>
            <th>Column</th>
            <th>Holds</th>
            <th>Description</th>
          </tr>
        </thead>
        <tbody>
          {table.columns.map((column) => (
            <tr key={`${table.name}.${column.name}`}>
              <th scope="row">
                <span className="row">
                  <span className="truncate" title={column.name}>
                    {column.name}
                  </span>
                  {table.primaryKey.includes(column.name) && <KeyRound role="img" aria-label="(key)" />}
                </span>
              </th>
              <td>
                <p className="row" title={column.nativeType}>
                  {TYPE_WORDS[column.type]}
                  {column.sensitive && (
                    <Badge tone="warning" icon={Lock}>
                      Sensitive
                    </Badge>
                  )}
                </p>
                <p className="truncate muted small" title={valuesInWords(column)}>
                  {valuesInWords(column)}
                </p>
                {column.misfits && <Badge tone="warning">{column.misfits.count.toLocaleString()} unreadable</Badge>}
              </td>
              <td>
                <Description
                  {...props}
                  of={`${table.name}.${column.name}`}
                  placeholder={column.comment ?? 'Add a description'}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
