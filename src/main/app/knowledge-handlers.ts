import type { HandlersOf } from '../../shared/call.ts';
import { Example, type Knowledge, type knowledgeCalls } from '../../shared/knowledge.ts';
import { parseJsonLines } from '../files/json-lines.ts';
import { readKnowledge, writeKnowledge } from '../store/knowledge.ts';
import type { Parts } from './parts.ts';

export function knowledgeHandlers({ store, emit }: Parts): HandlersOf<typeof knowledgeCalls> {
  function save(sourceId: string, knowledge: Knowledge): Knowledge {
    writeKnowledge(store, sourceId, knowledge);
    emit('sources:changed', { sourceId });
    return knowledge;
  }

  /** A question has one right answer: the newest. */
  function addExamples(sourceId: string, added: Example[]): Knowledge {
    const knowledge = readKnowledge(store, sourceId);
    const byQuestion = new Map([...knowledge.examples, ...added].map((one) => [one.question.toLowerCase(), one]));
    return save(sourceId, { ...knowledge, examples: [...byQuestion.values()] });
  }

  return {
    'knowledge:get': ({ sourceId }) => readKnowledge(store, sourceId),
    'knowledge:set': ({ sourceId, knowledge }) => save(sourceId, knowledge),
    'examples:confirm': ({ sourceId, ...example }) => addExamples(sourceId, [example]),
    'examples:import': ({ sourceId, jsonl }) => addExamples(sourceId, parseJsonLines(jsonl, Example)),
    'examples:export': ({ sourceId }) => ({
      jsonl: readKnowledge(store, sourceId)
        .examples.map((example) => `${JSON.stringify(example)}\n`)
        .join(''),
    }),
  };
}
