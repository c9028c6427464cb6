import type { Parameter, QuestionTemplate } from '../../shared/tools.ts';
import './saved.css';

export const parameterInWords = ({ name }: Parameter) => name.replaceAll('_', ' ').replace(/\bid\b/, 'ID');

/** A saved question's wording, with its parameters picked out. */
export function Wording({ template: { wordings, parameters } }: { template: QuestionTemplate }) {
  return wordings[0]!.split(/(\{[^{}]+\})/).map((piece, index) => {
    const parameter = parameters.find(({ name }) => piece === `{${name}}`);
    return (
      <span key={index} className={parameter && 'saved-parameter'}>
        {parameter ? parameterInWords(parameter) : piece}
      </span>
    );
  });
}
