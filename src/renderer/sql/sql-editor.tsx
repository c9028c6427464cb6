import { onDemand } from '../kit/index.ts';
import type { SqlEditorProps } from './code-mirror.tsx';
import './sql.css';

const CodeMirror = onDemand(
  async () => (await import('./code-mirror.tsx')).CodeMirror,
  ({ value }) => <pre>{value || ' '}</pre>,
);

/** Highlights SQL and completes the source's names. Without `onChange` it only shows the query. */
export function SqlEditor(props: SqlEditorProps) {
  return (
    <div className={props.onChange ? 'sql-editor sql-editable' : 'sql-editor'}>
      <CodeMirror {...props} />
    </div>
  );
}
