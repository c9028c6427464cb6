import { BookOpen, Plus } from 'lucide-react';
import { useState } from 'react';
import type { Definition } from '../../shared/knowledge.ts';
import { useCall } from '../bridge/calls.ts';
import { Button, EmptyState, Field, Input, Section, Textarea, toast } from '../kit/index.ts';
import { EntryDialog } from './entry-dialog.tsx';
import { EntryList, type Entry } from './entry-list.tsx';
import type { KnowledgeProps } from './use-knowledge.ts';

const isTerm = (term: string) => (other: Definition) => other.term.toLowerCase() === term.trim().toLowerCase();

export function Glossary(props: KnowledgeProps) {
  const { sourceId, knowledge, change } = props;
  const [editing, setEditing] = useState<Definition>();
  const definitions = useCall('sources:catalog', { sourceId }).data?.definitions ?? [];
  const builtIn = definitions.filter(({ term }) => !knowledge.glossary.some(isTerm(term)));

  function remove(definition: Definition, position: number) {
    change(({ glossary }) => ({ glossary: glossary.toSpliced(position, 1) }));
    const run = () => change(({ glossary }) => ({ glossary: glossary.toSpliced(position, 0, definition) }));
    toast(`Removed “${definition.term}”.`, { label: 'Undo', run });
  }

  const entries = [...knowledge.glossary, ...builtIn].map((definition, position): Entry => {
    const { term, aliases, meaning, sql } = definition;
    const isOwn = position < knowledge.glossary.length;
    return {
      title: term,
      body: (
        <>
          <p>{meaning}</p>
          {aliases?.[0] && <p className="muted small">Also: {aliases.join(', ')}</p>}
          {sql && <code className="muted">{sql}</code>}
          {!isOwn && <p className="muted small">Came with the source. Add a term of this name to replace it.</p>}
        </>
      ),
      actions: isOwn ? { edit: () => setEditing(definition), remove: () => remove(definition, position) } : undefined,
    };
  });

  return (
    <div className="data-pane">
      <Section
        title="Glossary"
        description="What your own words mean. A term is used whenever a question mentions it."
        actions={
          <Button icon={Plus} onClick={() => setEditing({ term: '', meaning: '' })}>
            Add a term
          </Button>
        }
      >
        {entries.length > 0 ? (
          <EntryList entries={entries} />
        ) : (
          <EmptyState icon={BookOpen} title="No terms yet">
            Add one such as “regular customer: a customer with three or more orders”.
          </EmptyState>
        )}
      </Section>
      {editing && <TermDialog {...props} original={editing} onClose={() => setEditing(undefined)} />}
    </div>
  );
}

function TermDialog({
  sourceId,
  knowledge,
  change,
  original,
  onClose,
}: KnowledgeProps & { original: Definition; onClose(): void }) {
  const [term, setTerm] = useState(original.term);
  const [meaning, setMeaning] = useState(original.meaning);
  const [aliases, setAliases] = useState(original.aliases?.join(', ') ?? '');
  const [sql, setSql] = useState(original.sql ?? '');
  const isTaken = !isTerm(term)(original) && knowledge.glossary.some(isTerm(term));

  function save() {
    const others = aliases.split(',').flatMap((alias) => alias.trim() || []);
    const definition = { term: term.trim(), meaning: meaning.trim(), aliases: others, sql: sql.trim() || undefined };
    change(({ glossary }) => {
      const position = glossary.findIndex(isTerm(original.term));
      return { glossary: position < 0 ? [...glossary, definition] : glossary.with(position, definition) };
    });
  }

  return (
    <EntryDialog
      sourceId={sourceId}
      title={original.term ? 'Edit the term' : 'Add a term'}
      query={{
        label: 'Query (optional)',
        hint: 'If the term is a figure: the query that gives it over all the data.',
        sql,
        isOneFigure: true,
        onChange: setSql,
      }}
      canSave={Boolean(term.trim() && meaning.trim()) && !isTaken}
      onSave={save}
      onClose={onClose}
    >
      <div className="data-pair">
        <Field label="Term" error={isTaken ? 'The glossary has this term already.' : null}>
          <Input value={term} maxLength={100} onChange={(event) => setTerm(event.target.value)} />
        </Field>
        <Field label="Other words for it" hint="Separated by commas.">
          <Input value={aliases} onChange={(event) => setAliases(event.target.value)} />
        </Field>
      </div>
      <Field label="Meaning">
        <Textarea rows={2} value={meaning} maxLength={500} onChange={(event) => setMeaning(event.target.value)} />
      </Field>
    </EntryDialog>
  );
}
