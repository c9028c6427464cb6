import {
  Bookmark,
  Cpu,
  LayoutDashboard,
  ListChecks,
  MessageSquare,
  Search,
  Settings,
  SquarePen,
  Table2,
  type LucideIcon,
} from 'lucide-react';
import type { CommandName } from '../../shared/commands.ts';
import type { SourceInfo } from '../../shared/sources.ts';
import { shortcutLabel } from '../bridge/shortcuts.ts';
import { IconButton } from '../kit/index.ts';
import { showDialog } from '../state/dialogs.ts';
import { newConversation, showPage, useView, type PageName } from '../state/view.ts';
import { ConversationList } from './conversation-list.tsx';
import { SourceMenu } from './source-menu.tsx';

function PageLink({
  page,
  label,
  icon: Icon,
  command,
}: {
  page: PageName;
  label: string;
  icon: LucideIcon;
  command?: CommandName;
}) {
  const isCurrent = useView((view) => view.page === page);
  return (
    <button type="button" className="sidebar-item" aria-current={isCurrent && 'page'} onClick={() => showPage(page)}>
      <Icon aria-hidden />
      <span className="grow">{label}</span>
      {command && <kbd aria-hidden>{shortcutLabel(command)}</kbd>}
    </button>
  );
}

export function Sidebar({ source, sources }: { source: SourceInfo; sources: SourceInfo[] }) {
  return (
    <nav className="sidebar no-print" aria-label="Sidebar">
      <SourceMenu source={source} sources={sources} />
      <div className="sidebar-pages">
        <PageLink page="chat" label="Chat" icon={MessageSquare} command="show-chat" />
        <PageLink page="board" label="Board" icon={LayoutDashboard} command="show-board" />
        <PageLink page="data" label="Data" icon={Table2} command="show-data" />
        <PageLink page="saved" label="Saved questions" icon={Bookmark} command="show-saved" />
        <PageLink page="checks" label="Checks" icon={ListChecks} command="show-checks" />
      </div>
      <div className="sidebar-heading">
        <span className="grow">Conversations</span>
        <IconButton
          size="small"
          icon={Search}
          label="Search"
          shortcut={shortcutLabel('search')}
          onClick={() => showDialog({ name: 'search' })}
        />
        <IconButton
          size="small"
          icon={SquarePen}
          label="New conversation"
          shortcut={shortcutLabel('new-conversation')}
          onClick={newConversation}
        />
      </div>
      <ConversationList key={source.id} sourceId={source.id} />
      <div className="sidebar-pages sidebar-foot">
        <PageLink page="models" label="Models" icon={Cpu} />
        <PageLink page="settings" label="Settings" icon={Settings} />
      </div>
    </nav>
  );
}
