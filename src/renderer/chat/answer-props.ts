import type { Answer } from '../../shared/answer.ts';
import type { Turn } from '../../shared/workspace.ts';

export interface AnswerProps {
  sourceId: string;
  turn: Turn;
  answer: Answer;
}
