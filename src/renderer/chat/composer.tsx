import { ArrowUp, Check, ChevronDown, FilePen, Play, Square } from 'lucide-react';
import { useEffect } from 'react';
import type { Dialect } from '../../shared/catalog.ts';
import { shortcutLabel } from '../bridge/shortcuts.ts';
import { Button, IconButton, Menu, MenuItem, MenuLabel, MenuSeparator, Segmented } from '../kit/index.ts';
import { SqlEditor } from '../sql/sql-editor.tsx';
import { askInChat, focusBox, stopAsking, useTyped } from './asking.ts';
import { QuestionBox } from './question-box.tsx';

const modes = [
  { value: 'question', label: 'Plain words' },
  { value: 'sql', label: 'SQL' },
] as const;

const draftDialects = new Map<Dialect, string>([
  ['postgresql', 'PostgreSQL'],
  ['mysql', 'MySQL'],
  ['tsql', 'SQL Server (T-SQL)'],
  ['redshift', 'Redshift'],
]);

function DraftMenu({ draft }: { draft?: Dialect }) {
  const item = (dialect: Dialect | undefined, label: string) => (
    <MenuItem
      key={label}
      hint={dialect === draft && <Check aria-label="Chosen" />}
      onSelect={() => useTyped.setState({ draft: dialect })}
    >
      {label}
    </MenuItem>
  );
  const trigger = (
    <Button size="small" variant={draft ? 'secondary' : 'ghost'} icon={draft && FilePen}>
      {draft ? `Draft for ${draftDialects.get(draft)}` : 'Answer from the data'}
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu align="start" trigger={trigger}>
      {item(undefined, 'Answer from the data')}
      <MenuSeparator />
      <MenuLabel>Only draft the SQL, for</MenuLabel>
      {[...draftDialects].map(([dialect, label]) => item(dialect, label))}
    </Menu>
  );
}

interface Props {
  sourceId: string;
  busy: boolean;
  lastQuestion?: string;
}

export function Composer({ sourceId, busy, lastQuestion }: Props) {
  const { mode, draft, focusCount, ...typed } = useTyped();

  // A suggestion that was pressed has gone, and has taken the focus with it.
  useEffect(() => {
    if (busy && document.activeElement === document.body) focusBox(useTyped.getState().mode);
  }, [busy]);

  function send() {
    const text = useTyped.getState()[mode].trim();
    if (busy || !text) return;
    useTyped.setState({ [mode]: '' });
    void askInChat(text, mode);
  }

  return (
    <div className="composer no-print">
      {mode === 'sql' ? (
        <SqlEditor
          key={focusCount}
          sourceId={sourceId}
          label="Query"
          value={typed.sql}
          onChange={(sql) => useTyped.setState({ sql })}
          onRun={send}
          autoFocus
        />
      ) : (
        <QuestionBox
          sourceId={sourceId}
          placeholder={lastQuestion ? 'Ask a follow-up, or something new' : 'Ask a question about your data'}
          lastQuestion={lastQuestion}
          onSend={send}
        />
      )}
      <div className="composer-bar row">
        <Segmented label="Ask in" options={modes} value={mode} onChange={focusBox} />
        {mode === 'question' && <DraftMenu draft={draft} />}
        <span className="grow" />
        {mode === 'sql' && <kbd>{shortcutLabel('ask')?.replace(/L$/, 'Enter')}</kbd>}
        {busy ? (
          <Button size="small" icon={Square} onClick={() => stopAsking()}>
            Stop
          </Button>
        ) : (
          <IconButton
            size="small"
            variant="primary"
            icon={mode === 'sql' ? Play : ArrowUp}
            label={mode === 'sql' ? 'Run query' : 'Ask'}
            disabled={!typed[mode].trim()}
            onClick={send}
          />
        )}
      </div>
    </div>
  );
}
