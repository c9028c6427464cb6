import { Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import type { Conversation } from '../../shared/workspace.ts';
import { call, useCall } from '../bridge/calls.ts';
import { stopAsking, usePending } from '../chat/asking.ts';
import { Button, Menu, MenuItem, Spinner, TextDialog, toast, toastError } from '../kit/index.ts';
import { newConversation, showConversation, useView } from '../state/view.ts';

const SHOWN_AT_ONCE = 40;

async function remove(conversation: Conversation): Promise<void> {
  const conversationId = conversation.id;
  stopAsking(conversationId);
  await call('conversations:delete', { conversationId });
  if (useView.getState().conversationId === conversationId) newConversation();
  const run = () =>
    call('conversations:undelete', { conversationId }).then(() => showConversation(conversation), toastError);
  toast('Conversation deleted.', { label: 'Undo', run });
}

const Item = memo(function Item({ conversation }: { conversation: Conversation }) {
  const { id, title } = conversation;
  const isCurrent = useView((view) => view.page === 'chat' && view.conversationId === id);
  const isBusy = usePending((all) => all[id] !== undefined);
  const [renaming, setRenaming] = useState(false);
  return (
    <li>
      <button
        type="button"
        className="sidebar-item"
        aria-current={isCurrent}
        title={title}
        onClick={() => showConversation(conversation)}
      >
        {isBusy && <Spinner />}
        <span className="truncate">{title}</span>
      </button>
      <Menu
        align="start"
        trigger={
          <Button
            className="button-icon"
            variant="ghost"
            size="small"
            icon={Ellipsis}
            aria-label={`Options for ${title}`}
          />
        }
      >
        <MenuItem icon={Pencil} onSelect={() => setRenaming(true)}>
          Rename…
        </MenuItem>
        <MenuItem danger icon={Trash2} onSelect={() => remove(conversation).catch(toastError)}>
          Delete
        </MenuItem>
      </Menu>
      {renaming && (
        <TextDialog
          title="Rename the conversation"
          label="Name"
          initial={title}
          confirmLabel="Rename"
          onConfirm={(name) => call('conversations:rename', { conversationId: id, title: name })}
          onClose={() => setRenaming(false)}
        />
      )}
    </li>
  );
});

export function ConversationList({ sourceId }: { sourceId: string }) {
  const { data: conversations } = useCall('conversations:list', { sourceId });
  const [count, setCount] = useState(SHOWN_AT_ONCE);
  if (conversations?.length === 0)
    return <p className="sidebar-empty muted small">The questions that you ask are kept here.</p>;
  return (
    <ul className="conversations" aria-label="Conversations">
      {conversations?.slice(0, count).map((conversation) => (
        <Item key={conversation.id} conversation={conversation} />
      ))}
      {conversations && conversations.length > count && (
        <li>
          <button type="button" className="sidebar-item muted" onClick={() => setCount(count + SHOWN_AT_ONCE)}>
            Show older
          </button>
        </li>
      )}
    </ul>
  );
}
