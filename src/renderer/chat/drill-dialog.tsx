import { useQuery } from '@tanstack/react-query';
import { useId } from 'react';
import type { Answer } from '../../shared/answer.ts';
import type { Cell } from '../../shared/cells.ts';
import { formatCell } from '../../shared/format-cell.ts';
import { call } from '../bridge/calls.ts';
import { Dialog, Disclosure, Notice, Progress, toastError } from '../kit/index.ts';
import { ResultView } from '../results/result-view.tsx';
import { SqlEditor } from '../sql/sql-editor.tsx';

interface Props {
  sourceId: string;
  answer: Answer;
  row: Cell[];
  onClose(): void;
}

export function DrillDialog({ sourceId, answer, row, onClose }: Props) {
  const requestId = useId();
  const { data, error } = useQuery({
    queryKey: ['drill:rows', requestId],
    gcTime: 0,
    queryFn({ signal }) {
      signal.onabort = () => call('answers:stop', { requestId }).catch(toastError);
      return call('drill:rows', { sourceId, sql: answer.sql!, row, requestId });
    },
  });
  const values = answer.columnInfo.map(
    (column, index) => `${column.label}: ${formatCell(row[index] ?? null, column, answer.currency)}`,
  );
  const failure = error?.message ?? (data && data.kind !== 'data' ? data.text : null);

  return (
    <Dialog size="large" title="The rows behind it" description={values.slice(0, 6).join(' · ')} onClose={onClose}>
      <div className="drill-rows stack">
        {failure ? (
          <Notice tone="danger">{failure}</Notice>
        ) : data ? (
          <ResultView fill answer={data} view="table" title={`Rows behind ${values[0]}`} />
        ) : (
          <Progress label="Finding the rows" />
        )}
        {data?.sql && (
          <Disclosure title="SQL">
            <SqlEditor sourceId={sourceId} label="SQL" value={data.sql} />
          </Disclosure>
        )}
      </div>
    </Dialog>
  );
}
