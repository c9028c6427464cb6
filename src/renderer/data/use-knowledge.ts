import type { Knowledge } from '../../shared/knowledge.ts';
import { queryClient, refresh, setOutput, useAction } from '../bridge/calls.ts';

export type ChangeKnowledge = (changes: (latest: Knowledge) => Partial<Knowledge>) => void;

/** What each part of the Data page edits. */
export interface KnowledgeProps {
  sourceId: string;
  knowledge: Knowledge;
  change: ChangeKnowledge;
}

/** A change shows at once, and the next one builds on it even if it is not saved yet. */
export function useChangeKnowledge(sourceId: string): ChangeKnowledge {
  const save = useAction('knowledge:set');
  return (changes) => {
    const queryKey = ['knowledge:get', { sourceId }];
    const latest = queryClient.getQueryData<Knowledge>(queryKey);
    if (!latest) return;
    const knowledge = { ...latest, ...changes(latest) };
    void queryClient.cancelQueries({ queryKey });
    setOutput('knowledge:get', { sourceId }, knowledge);
    save.mutate({ sourceId, knowledge }, { onError: () => void refresh('knowledge:get') });
  };
}
