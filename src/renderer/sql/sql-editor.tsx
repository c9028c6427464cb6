import { lazy, Suspense } from 'react';
import type { SqlEditorProps } from './code-mirror.tsx';
import './sql.css';

const CodeMirror = lazy(() => import('./code-mirror.tsx'));

/** Highlights SQL and completes the source's names. Without `onChange` it only shows the query. */
export function SqlEditor(props: SqlEditorProps) {
  return (
    <div className={props.onChange ? 'sql-editor sql-editable' : 'sql-editor'}>
      <Suspense fallback={<pre>{props.value || ' '}</pre>}>
        <CodeMirror {...props} />
      </Suspense>
    </div>
  );
}
