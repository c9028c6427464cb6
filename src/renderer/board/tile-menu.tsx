import { ArrowLeft, ArrowRight, Check, Ellipsis, MessageSquare, MoveHorizontal, Pencil, PinOff } from 'lucide-react';
import { useState } from 'react';
import type { Answer } from '../../shared/answer.ts';
import type { CallInput } from '../../shared/contract.ts';
import type { Tile } from '../../shared/workspace.ts';
import { call, useAction } from '../bridge/calls.ts';
import { askInChat } from '../chat/asking.ts';
import { Button, Menu, MenuItem, MenuSeparator, TextDialog, toast, toastError } from '../kit/index.ts';
import { views } from '../results/chart-view.ts';
import { newConversation } from '../state/view.ts';

interface Props {
  sourceId: string;
  tile: Tile;
  answer: Answer | undefined;
  position: number;
  isLast: boolean;
}

export function TileMenu({ sourceId, tile, answer, position, isLast }: Props) {
  const kinds = answer?.chart?.kinds;
  const [isRenaming, setRenaming] = useState(false);
  const update = useAction('board:update');
  const change = (changes: Partial<CallInput<'board:update'>>) =>
    update.mutate({ sourceId, tileId: tile.id, ...changes });
  const shown = tile.view === 'table' ? 'table' : (kinds?.find((kind) => kind === tile.view) ?? kinds?.[0]);

  async function unpin() {
    await call('board:unpin', { sourceId, tileId: tile.id });
    const run = () => void call('board:pin', { ...tile, sourceId, position }).catch(toastError);
    toast(`Removed “${tile.title}”.`, { label: 'Undo', run });
  }

  return (
    <>
      <Menu
        trigger={
          <Button
            className="button-icon no-print"
            variant="ghost"
            size="small"
            icon={Ellipsis}
            aria-label={`Options for ${tile.title}`}
          />
        }
      >
        <MenuItem icon={Pencil} onSelect={() => setRenaming(true)}>
          Rename…
        </MenuItem>
        <MenuItem icon={MessageSquare} onSelect={() => (newConversation(), askInChat(answer?.sql ?? tile.sql, 'sql'))}>
          Open its query
        </MenuItem>
        <MenuSeparator />
        {kinds &&
          [...kinds, 'table' as const].map((view) => (
            <MenuItem
              key={view}
              icon={views[view].icon}
              hint={view === shown && <Check aria-label="(shown)" />}
              onSelect={() => change({ view })}
            >
              {views[view].label}
            </MenuItem>
          ))}
        {kinds && <MenuSeparator />}
        <MenuItem icon={ArrowLeft} disabled={position === 0} onSelect={() => change({ position: position - 1 })}>
          Move earlier
        </MenuItem>
        <MenuItem icon={ArrowRight} disabled={isLast} onSelect={() => change({ position: position + 1 })}>
          Move later
        </MenuItem>
        <MenuItem icon={MoveHorizontal} onSelect={() => change({ wide: !tile.wide })}>
          {tile.wide ? 'Make narrow' : 'Make wide'}
        </MenuItem>
        <MenuSeparator />
        <MenuItem icon={PinOff} danger onSelect={() => unpin().catch(toastError)}>
          Remove from the board
        </MenuItem>
      </Menu>
      {isRenaming && (
        <TextDialog
          title="Rename the tile"
          label="Name"
          initial={tile.title}
          confirmLabel="Rename"
          onConfirm={(title) => call('board:update', { sourceId, tileId: tile.id, title })}
          onClose={() => setRenaming(false)}
        />
      )}
    </>
  );
}
