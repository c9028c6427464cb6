import { Pencil } from 'lucide-react';
import { useState, type KeyboardEvent } from 'react';
import type { Turn } from '../../shared/workspace.ts';
import { Button, IconButton, Textarea } from '../kit/index.ts';
import { SqlEditor } from '../sql/sql-editor.tsx';
import { askInChat } from './asking.ts';

export function QuestionBubble({ text, mode, onEdit }: Pick<Turn, 'text' | 'mode'> & { onEdit?(): void }) {
  return (
    <div className="turn-question">
      {onEdit && <IconButton size="small" icon={Pencil} label="Edit and ask again" onClick={onEdit} />}
      <h2 data-mode={mode} dir="auto">
        <span>{text}</span>
      </h2>
    </div>
  );
}

/** Enter sends, unless it breaks a line or ends a character composed of several keys. */
export const isSendKey = (event: KeyboardEvent) =>
  event.key === 'Enter' && !event.shiftKey && !event.nativeEvent.isComposing;

export function QuestionEditor({ sourceId, turn, onClose }: { sourceId: string; turn: Turn; onClose(): void }) {
  const [text, setText] = useState(turn.text);

  function ask() {
    if (!text.trim()) return;
    void askInChat(text.trim(), turn.mode, turn.id);
    onClose();
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Escape') onClose();
    if (!isSendKey(event)) return;
    event.preventDefault();
    ask();
  }

  return (
    <div className="stack">
      {turn.mode === 'sql' ? (
        <SqlEditor sourceId={sourceId} label="Edit the query" value={text} onChange={setText} onRun={ask} autoFocus />
      ) : (
        <Textarea
          aria-label="Edit the question"
          rows={2}
          autoFocus
          value={text}
          onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
      )}
      <div className="row">
        <span className="grow" />
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" disabled={!text.trim()} onClick={ask}>
          {turn.mode === 'sql' ? 'Run again' : 'Ask again'}
        </Button>
      </div>
    </div>
  );
}
