import { Pencil, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from '../kit/index.ts';

const PAGE = 100;

export interface Entry {
  title: string;
  body: ReactNode;
  /** Left out where the entry is not the user's to change. */
  actions?: { edit(): void; remove(): void };
}

export function EntryList({ entries }: { entries: Entry[] }) {
  const [shown, setShown] = useState(PAGE);
  return (
    <ul className="card data-list">
      {entries.slice(0, shown).map(({ title, body, actions }) => (
        <li key={title} className="row">
          <div className="grow">
            <h3>{title}</h3>
            {body}
          </div>
          {actions && (
            <>
              <IconButton size="small" icon={Pencil} label={`Edit ${title}`} onClick={actions.edit} />
              <IconButton size="small" icon={Trash2} label={`Remove ${title}`} onClick={actions.remove} />
            </>
          )}
        </li>
      ))}
      {entries.length > shown && (
        <li>
          <Button onClick={() => setShown(shown + PAGE)}>Show more</Button>
        </li>
      )}
    </ul>
  );
}
