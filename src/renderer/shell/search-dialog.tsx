import { ChevronRight, MessageSquare, Search, type LucideIcon } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { useId, useRef, useState, type KeyboardEvent } from 'react';
import { commandNames, commands } from '../../shared/commands.ts';
import type { SourceInfo } from '../../shared/sources.ts';
import { useCall } from '../bridge/calls.ts';
import { shortcutLabel } from '../bridge/shortcuts.ts';
import { askInChat } from '../chat/asking.ts';
import { showConversation, showSource } from '../state/view.ts';
import { runCommand } from './commands.ts';
import { sourceKinds } from './source-menu.tsx';

interface Found {
  group: string;
  icon: LucideIcon;
  label: string;
  detail?: string | null;
  hint?: string;
  run(): unknown;
}

function useFound(search: string, sources: SourceInfo[]): Found[] {
  const { data: conversations = [] } = useCall('conversations:list', { search }, { keepPrevious: true });
  const words = search.toLowerCase().split(/\s+/);
  const matches = ({ label }: Found) => words.every((word) => label.toLowerCase().includes(word));
  const named: Found[] = [
    ...commandNames
      .filter((name) => name !== 'search')
      .map((name) => ({
        group: 'Commands',
        icon: ChevronRight,
        label: commands[name].label,
        hint: shortcutLabel(name),
        run: () => runCommand(name),
      })),
    ...sources.map(({ id, name, kind }) => ({
      group: 'Sources',
      icon: sourceKinds[kind].icon,
      label: name,
      run: () => showSource(id),
    })),
  ];
  const earlier = conversations.slice(0, search ? 30 : 4).map((conversation) => ({
    group: 'Conversations',
    icon: MessageSquare,
    label: conversation.title,
    detail: conversation.match === conversation.title ? null : conversation.match,
    hint: sources.find(({ id }) => id === conversation.sourceId)?.name,
    run: () => showConversation(conversation),
  }));
  if (!search) return [...earlier, ...named];
  return [
    ...named.filter(matches),
    ...earlier,
    { group: 'Ask', icon: Search, label: search, run: () => askInChat(search) },
  ];
}

/** Finds conversations, sources and commands from one box. */
export function SearchDialog({ sources, onClose }: { sources: SourceInfo[]; onClose(): void }) {
  const [text, setText] = useState('');
  const [position, setPosition] = useState(0);
  const [opener] = useState(document.activeElement as HTMLElement | null);
  const chosen = useRef<Found>(undefined);
  const found = useFound(text.trim(), sources);
  const active = Math.min(position, found.length - 1);
  const id = useId();

  function choose(one: Found | undefined) {
    chosen.current = one;
    onClose();
  }

  // What was chosen runs once the dialog has gone, so that it keeps the focus and is not printed over.
  function afterClosing(event: Event) {
    event.preventDefault();
    opener?.focus();
    chosen.current?.run();
  }

  function onKeyDown(event: KeyboardEvent) {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.nativeEvent.isComposing || (!move && event.key !== 'Enter')) return;
    event.preventDefault();
    if (!move) return choose(found[active]);
    const next = (active + move + found.length) % found.length;
    setPosition(next);
    document.getElementById(`${id}${next}`)?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="dialog-overlay" />
        <Dialog.Content
          className="dialog dialog-medium search"
          aria-describedby={undefined}
          onCloseAutoFocus={afterClosing}
        >
          <Dialog.Title className="visually-hidden">Search</Dialog.Title>
          <div className="search-box row">
            <Search className="muted" aria-hidden />
            <input
              className="grow"
              role="combobox"
              aria-expanded
              aria-label="Search"
              aria-controls={id}
              aria-activedescendant={`${id}${active}`}
              placeholder="Search conversations, sources and commands"
              maxLength={500}
              value={text}
              onChange={(event) => (setText(event.target.value), setPosition(0))}
              onKeyDown={onKeyDown}
            />
          </div>
          <div id={id} className="search-found" role="listbox" aria-label="Found">
            {found.map((one, index) => (
              <div key={index} role="presentation">
                {one.group !== found[index - 1]?.group && (
                  <div className="menu-label" aria-hidden>
                    {one.group}
                  </div>
                )}
                <div
                  id={`${id}${index}`}
                  className="menu-item"
                  role="option"
                  aria-selected={index === active}
                  onMouseMove={() => setPosition(index)}
                  onClick={() => choose(one)}
                >
                  <one.icon aria-hidden />
                  <span className="truncate">{one.label}</span>
                  <span className="grow truncate muted small">{one.detail}</span>
                  <kbd>{one.hint}</kbd>
                </div>
              </div>
            ))}
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
