import type { Receipt, ReceiptTable } from '../../shared/files.ts';
import {
  changedCellText,
  changeText,
  countOf,
  figureText,
  misfitText,
  setAsideText,
} from '../../shared/receipt-words.ts';
import { Disclosure, Notice } from '../kit/index.ts';

const SHOWN_AT_FIRST = 8;

function Facts({ facts }: { facts: string[][] }) {
  return (
    <dl className="import-facts">
      {facts.map(([label, value], at) => (
        <div key={at}>
          <dt className="muted">{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function TableFacts({ table: { name, rows, dates, totals, misfits } }: { table: ReceiptTable }) {
  const facts = [
    ...dates.map(({ column, min, max }) => [column, `${min} to ${max}`]),
    ...totals.map(({ column, sum, currency }) => [`Sum of ${column}`, figureText(sum, currency)]),
  ];
  const more = facts.splice(SHOWN_AT_FIRST);
  return (
    <div className="stack import-table-facts">
      <h3>
        {name} <span className="muted">{countOf(rows, 'row')}</span>
      </h3>
      {facts.length > 0 && <Facts facts={facts} />}
      {more.length > 0 && (
        <Disclosure title={`${more.length} more`}>
          <Facts facts={more} />
        </Disclosure>
      )}
      {misfits.map((misfit) => (
        <Notice key={misfit.column} tone="warning">
          {misfitText(misfit)}
        </Notice>
      ))}
    </div>
  );
}

export function ReceiptView({ receipt }: { receipt: Receipt }) {
  const { rowsRead, rowsKept, setAside, changes, tables, figures, notes } = receipt;
  const remarks = [
    ...setAside.map(setAsideText),
    ...notes.filter(({ level }) => level === 'info').map(({ message }) => message),
  ];
  return (
    <section className="stack import-receipt" aria-label="Receipt">
      <h3>
        {countOf(rowsRead, 'row')} read, {rowsKept.toLocaleString('en')} kept
      </h3>
      {remarks.length > 0 && (
        <ul className="muted small">
          {remarks.map((remark, at) => (
            <li key={at}>{remark}</li>
          ))}
        </ul>
      )}
      {changes.map((change, at) => (
        <Notice key={at} tone="accent" title={changeText(change)}>
          {change.examples.map((cell) => (
            <p key={cell.key}>{changedCellText(cell)}</p>
          ))}
        </Notice>
      ))}
      {notes.map(
        ({ message, level }, at) =>
          level === 'doubt' && (
            <Notice key={at} tone="warning">
              {message}
            </Notice>
          ),
      )}
      {figures.length > 0 && (
        <dl className="import-figures">
          {figures.map(({ term, meaning, value }) => (
            <div key={term}>
              <dt>{term}</dt>
              <dd className="import-figure">{figureText(value)}</dd>
              <dd className="muted small">{meaning}</dd>
            </div>
          ))}
        </dl>
      )}
      {tables.map((table) => (
        <TableFacts key={table.name} table={table} />
      ))}
    </section>
  );
}
