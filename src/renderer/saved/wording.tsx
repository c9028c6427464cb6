import type { QuestionTemplate } from '../../shared/tools.ts';
import './saved.css';

/** A saved question's wording, with its parameters picked out. */
export function Wording({ template: { wordings, parameters } }: { template: QuestionTemplate }) {
  return wordings[0]!.split(/(\{[^{}]+\})/).map((piece, index) => (
    <span key={index} className={parameters.some(({ name }) => piece === `{${name}}`) ? 'saved-parameter' : undefined}>
      {piece}
    </span>
  ));
}
