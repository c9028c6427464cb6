import type { CellType } from '../../shared/cells.ts';
import { ColumnKind, type FoundTable, type TableChoices } from '../../shared/files.ts';
import { isNumeric } from '../../shared/format-cell.ts';
import { countOf } from '../../shared/receipt-words.ts';
import { Button, Card, Checkbox, Disclosure, Select } from '../kit/index.ts';
import { NameField } from './name-field.tsx';

const KIND_LABELS: Record<ColumnKind, string> = { text: 'Text', number: 'Number', date: 'Date', boolean: 'Yes or no' };

function kindOf(type: CellType): ColumnKind {
  if (isNumeric({ type })) return 'number';
  return type === 'date' || type === 'timestamp' ? 'date' : type === 'boolean' ? 'boolean' : 'text';
}

interface FoundTableProps {
  table: FoundTable;
  choices: TableChoices;
  choose(choices: TableChoices): void;
}

function SampleRows({ table, choices, choose }: FoundTableProps) {
  const { columns, sample } = table;
  const alignment = columns.map((column) => (isNumeric(column) ? 'number' : undefined));
  return (
    <div className="import-sample" role="group" aria-label={`First rows of ${table.name}`} tabIndex={0}>
      <table className="table">
        <thead>
          <tr>
            {columns.map(({ name, type, fromFile }, at) => (
              <th key={name} scope="col" className={alignment[at]}>
                <span className="import-column-name">{name}</span>
                <Select
                  aria-label={`Type of ${name}`}
                  disabled={!fromFile}
                  value={choices.types?.[name] ?? kindOf(type)}
                  onChange={({ target }) =>
                    choose({ types: { ...choices.types, [name]: ColumnKind.parse(target.value) } })
                  }
                >
                  {ColumnKind.options.map((kind) => (
                    <option key={kind} value={kind}>
                      {KIND_LABELS[kind]}
                    </option>
                  ))}
                </Select>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sample.map((row, index) => (
            <tr key={index}>
              {row.map((cell, at) => (
                <td key={at} className={alignment[at]}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function KeyPicker({ table, choices, choose }: FoundTableProps) {
  const key = choices.key ?? table.addsTo?.key ?? [];
  const named = key.filter((name) => name !== '*');
  const matching =
    named.length > 0
      ? `New rows replace old ones with the same ${named.join(' and ')}`
      : key.length > 0
        ? 'Rows that are already there are not added again'
        : 'Every row is added';
  return (
    <Disclosure title={matching}>
      <p className="muted small">
        Tick the columns that tell one order or record from another. With none, every row is added.
      </p>
      <div className="import-fields">
        {table.columns
          .filter(({ fromFile }) => fromFile)
          .map(({ name }) => (
            <Checkbox
              key={name}
              label={name}
              checked={named.includes(name)}
              onChange={(on) => choose({ key: on ? [...named, name] : named.filter((one) => one !== name) })}
            />
          ))}
      </div>
    </Disclosure>
  );
}

export function FoundTableCard(props: FoundTableProps & { canSkip: boolean }) {
  const { table, choices, choose, canSkip } = props;
  const { name, origin, rows, addsTo, periods, parentKey } = table;
  return (
    <Card className="stack" role="group" aria-label={`Table ${name}`}>
      <div className="row import-heading">
        {addsTo ? (
          <h3>Added to {addsTo.table}</h3>
        ) : (
          <NameField label="Table" name={name} onChange={(next) => choose({ name: next })} />
        )}
        <p className="grow muted small">
          {countOf(rows, 'row')} from {origin}
        </p>
        {canSkip && (
          <Button size="small" variant="ghost" onClick={() => choose({ skip: true })}>
            Leave out
          </Button>
        )}
      </div>
      <SampleRows {...props} />
      {addsTo && <KeyPicker {...props} />}
      {parentKey && (
        <Checkbox
          label={`Make two tables: one row for each ${parentKey}, and its lines`}
          hint="A total that stands on every line is then counted once."
          checked={choices.split ?? table.split}
          onChange={(split) => choose({ split })}
        />
      )}
      {periods.length > 0 && (
        <Checkbox
          label={`Turn the columns ${periods[0]} to ${periods.at(-1)} into rows`}
          hint="Questions about trends and totals over time work better that way."
          checked={choices.unpivot ?? table.unpivoted}
          onChange={(unpivot) => choose({ unpivot })}
        />
      )}
    </Card>
  );
}
