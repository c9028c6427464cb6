import { acceptCompletion, autocompletion, closeBrackets, completeFromList, ifNotIn } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { MSSQL, MySQL, PostgreSQL, sql, SQLite, StandardSQL, type SQLDialect } from '@codemirror/lang-sql';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { Compartment, EditorState, type Extension } from '@codemirror/state';
import { EditorView, keymap, placeholder, tooltips } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { useEffect, useEffectEvent, useLayoutEffect, useRef } from 'react';
import type { Catalog, Dialect } from '../../shared/catalog.ts';
import { useCall } from '../bridge/calls.ts';

export interface SqlEditorProps {
  sourceId: string;
  label: string;
  value: string;
  onChange?(value: string): void;
  /** Called on Ctrl+Enter or Cmd+Enter. */
  onRun?(): void;
  autoFocus?: boolean;
}

const dialects: Record<Dialect, SQLDialect> = {
  sqlite: SQLite,
  duckdb: PostgreSQL,
  postgresql: PostgreSQL,
  redshift: PostgreSQL,
  mysql: MySQL,
  tsql: MSSQL,
  trino: StandardSQL,
};

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--code-keyword)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--code-number)' },
  { tag: tags.comment, color: 'var(--text-muted)', fontStyle: 'italic' },
]);

const language = new Compartment();

function languageFor(catalog: Catalog | undefined, hidden: string[] = []): Extension {
  if (!catalog) return sql();
  const tables = catalog.tables.filter(({ name }) => !hidden.includes(name));
  const schema = Object.fromEntries(tables.map(({ name, columns }) => [name, columns.map((column) => column.name)]));
  const support = sql({ dialect: dialects[catalog.dialect], schema, upperCaseKeywords: true });
  // The library offers a column only after its table's name and a dot.
  const everyColumn = [...new Set(Object.values(schema).flat())].filter((name) => /^\w+$/.test(name));
  const options = everyColumn.map((label) => ({ label, type: 'property' }));
  return [
    support,
    support.language.data.of({
      autocomplete: ifNotIn(
        ['String', 'LineComment', 'BlockComment', '.', 'CompositeIdentifier'],
        completeFromList(options),
      ),
    }),
  ];
}

export function CodeMirror({ sourceId, label, value, onChange, onRun, autoFocus }: SqlEditorProps) {
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const editable = onChange !== undefined;
  const { data: catalog } = useCall('sources:catalog', { sourceId }, { enabled: editable, staleTime: Infinity });
  const { data: knowledge } = useCall('knowledge:get', { sourceId }, { enabled: editable });
  const changed = useEffectEvent((text: string) => text !== value && onChange?.(text));
  const run = useEffectEvent(() => (onRun?.(), true));

  useLayoutEffect(() => {
    const editing = [
      history(),
      closeBrackets(),
      bracketMatching(),
      autocompletion({ icons: false }),
      tooltips({ position: 'fixed' }),
      placeholder('SELECT …'),
      keymap.of([
        { key: 'Mod-Enter', run: () => run() },
        { key: 'Tab', run: acceptCompletion },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.updateListener.of((update) => update.docChanged && changed(update.state.doc.toString())),
    ];
    const view = new EditorView({
      parent: parent.current!,
      extensions: [
        language.of(sql()),
        syntaxHighlighting(colours),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        editable ? editing : [EditorState.readOnly.of(true), EditorView.editable.of(false)],
      ],
    });
    editor.current = view;
    if (autoFocus) view.focus();
    return () => view.destroy();
  }, [editable, label, autoFocus]);

  useEffect(() => {
    editor.current?.dispatch({ effects: language.reconfigure(languageFor(catalog, knowledge?.hiddenTables)) });
  }, [catalog, knowledge, editable, label, autoFocus]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.doc.toString() === value) return;
    const insert = view.state.toText(value);
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, selection: { anchor: insert.length } });
  });

  return <div ref={parent} />;
}
