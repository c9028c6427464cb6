import { z } from 'zod';
import type { Answer, Note } from '../../../shared/answer.ts';
import { ShoptalkError } from '../../../shared/errors.ts';
import type { Parameter, SavedQuestion } from '../../../shared/tools.ts';
import { capitalised, spoken } from '../../sql/words.ts';
import type { Context } from '../context.ts';
import { isFollowUp } from '../ground/intent.ts';
import { answerSaved, fillWording, readValues } from '../recall/bind.ts';
import { identifierFor } from '../recall/names.ts';
import { keyOf, readNumber, splitWords } from '../recall/words.ts';
import { callsOf, planFits, rankFits, type Fit } from './fit.ts';
import { runLoop, type Outcome } from './loop.ts';
import { checkProse } from './prose.ts';
import type { Demonstration } from './protocols.ts';
import { defineTool, summaryOf, type Tool, type ToolResult } from './tool.ts';

/** What a small context holds, with an example for each. */
const MOST_TOOLS = 8;

const isNumeric = ({ type }: Parameter) => type === 'integer' || type === 'number';
const exampleValues = ({ parameters }: SavedQuestion) =>
  Object.fromEntries(parameters.map(({ name, example }) => [name, example]));

function argumentSchema(parameter: Parameter): z.ZodType {
  if (!isNumeric(parameter)) return z.string().describe(`As the user said it, such as "${parameter.example}"`);
  // Digits in a string are as good as a number, and the only exact form of a long one.
  return parameter.example.length > 15
    ? z.string()
    : z.preprocess(
        (value) => (typeof value === 'string' ? Number(readNumber(value)) : value),
        parameter.type === 'integer' ? z.int() : z.number(),
      );
}

/** Whether a value is in the text, so that the model has not made it up or copied it from an example. */
function isGiven(value: string, text: string): boolean {
  const number = readNumber(value);
  if (number !== undefined) return splitWords(text).some((word) => Number(readNumber(word.text)) === Number(number));
  return ` ${keyOf(text)}`.includes(` ${keyOf(value)}`);
}

function toolFor(saved: SavedQuestion, name: string, given: string, context: Context): Tool {
  return defineTool({
    name,
    description: saved.wordings[0]!,
    input: z.strictObject(Object.fromEntries(saved.parameters.map((one) => [one.name, argumentSchema(one)]))),
    async run(args, earlier) {
      const typed = Object.fromEntries(Object.entries(args).map(([key, value]) => [key, String(value)]));
      const sources = [given, ...earlier.map(({ answer }) => summaryOf(answer))].join('\n');
      const invented = Object.values(typed).find((value) => !isGiven(value, sources));
      if (invented !== undefined) throw new ShoptalkError('bad-value', `${invented} is not in the question.`);
      return answerSaved(saved, await readValues(saved, typed, context), context);
    },
  });
}

function demonstrationOf(saved: SavedQuestion, name: string): Demonstration {
  const args = saved.parameters.map((one) => [
    one.name,
    isNumeric(one) && one.example.length <= 15 ? Number(one.example) : one.example,
  ]);
  return {
    question: fillWording(saved, exampleValues(saved)),
    call: { name, arguments: Object.fromEntries(args) },
  };
}

/** Tool names are ASCII, at most 64 characters long, and unique. */
function toolNames(savedQuestions: SavedQuestion[]): Map<SavedQuestion, string> {
  const names = savedQuestions.map(({ name }) =>
    identifierFor(name.replace(/\{.*?\}/g, ''))
      .replace(/\W/g, '')
      .slice(0, 56)
      .replace(/^(none)?$/, 'question'),
  );
  return new Map(
    savedQuestions.map((saved, index) => [
      saved,
      names.indexOf(names[index]!) < index ? `${names[index]}_${index}` : names[index]!,
    ]),
  );
}

/** The first call of the plan that no result answers yet, as a question. */
function unanswered(plan: Fit[], names: Map<SavedQuestion, string>, results: ToolResult[]): string | undefined {
  const isMade = (saved: SavedQuestion, typed: Record<string, string>) =>
    results.some(
      (result) =>
        result.tool === names.get(saved) &&
        Object.entries(result.arguments ?? {}).every(([name, value]) => isGiven(typed[name]!, String(value))),
    );
  return plan.flatMap((fit) =>
    callsOf(fit)
      .filter((typed) => !isMade(fit.saved, typed))
      .map((typed) => fillWording(fit.saved, typed)),
  )[0];
}

/** A sentence holds this many figures and names. */
const MOST_WORDED_CELLS = 4;

function labelOf({ tool, arguments: args }: ToolResult): string {
  const values = Object.entries(args ?? {}).map(
    ([name, value]) => `${spoken(name).replace(/ (?:id|name)$/, '')} ${value}`,
  );
  return capitalised(values.join(', ') || spoken(tool));
}

/** Labelled, unless it says itself which values it is for. */
function sentenceOf(result: ToolResult): string {
  const { text } = result.answer;
  const values = Object.values(result.arguments ?? {});
  return values.length > 0 && values.every((value) => isGiven(String(value), text))
    ? text
    : `${labelOf(result)} – ${text}`;
}

/**
 * Code words each result, and the model's own words only add to them, as in a comparison. No one query gives the whole,
 * so the answer has no SQL that could be saved, pinned or refreshed in its place.
 */
function together({ results, prose }: Outcome): Pick<Answer, 'kind' | 'text' | 'notes'> & Partial<Answer> {
  const checked = checkProse(prose, [
    results.map((result) => `${labelOf(result)} ${summaryOf(result.answer)}`).join('\n'),
  ]);
  const tabled = results.findLast(({ answer }) => answer.rows.flat().length > MOST_WORDED_CELLS);
  return {
    ...tabled?.answer,
    kind: 'data',
    text: [...results.map(sentenceOf), checked.text].join('\n').trim(),
    sql: null,
    counted: tabled ? `${labelOf(tabled)}, in the table` : null,
    tables: [...new Set(results.flatMap(({ answer }) => answer.tables))],
    notes: [...results.flatMap(({ answer }) => answer.notes), ...checked.notes],
  };
}

function combine(outcome: Outcome, doubts: Note[], { trace }: Context): Answer {
  const fields = outcome.results.length > 1 ? together(outcome) : outcome.results[0]!.answer;
  const notes = [...fields.notes, ...doubts];
  const confidence = notes.some(({ level }) => level === 'doubt') ? 'doubtful' : 'checked';
  return trace.answer({ ...fields, notes, confidence });
}

const doubt = (code: string, message: string): Note => ({ code, message, level: 'doubt' });

/** Answers through the saved questions as tools. Undefined where none fits, or the model called none. */
export async function answerWithSavedTools(
  question: string,
  savedQuestions: SavedQuestion[],
  context: Context,
): Promise<Answer | undefined> {
  const { savedQuestionsOnly } = context.knowledge;
  const earlier = isFollowUp(question) ? context.history.at(-1)?.question : undefined;
  const plan = await planFits(question, savedQuestions, context);
  if (plan.length === 0 && !savedQuestionsOnly) return undefined;
  const asked = plan.length === 0 && earlier ? `${earlier}\n${question}` : question;
  const fits = plan.length > 0 ? plan : (await rankFits(asked, savedQuestions, context)).slice(0, MOST_TOOLS);
  // In the order saved, so that the prompt starts the same each time and stays cached.
  const names = toolNames(savedQuestions.filter((saved) => fits.some((fit) => fit.saved === saved)));
  const given = [asked, ...fits.flatMap(({ values }) => Object.values(values).flat())].join('\n');
  const outcome = await runLoop(
    {
      question: asked,
      purpose: 'You answer questions about a database with tools.',
      tools: [...names].map(([saved, name]) => toolFor(saved, name, given, context)),
      demonstrations: [
        ...(plan.length > 0 ? [] : [{ question: 'Will it rain tomorrow?', call: null }]),
        ...[...names].map(([saved, name]) => demonstrationOf(saved, name)),
      ],
      remaining: (results) => (plan.length > 0 ? (unanswered(plan, names, results) ?? null) : ''),
    },
    context,
  );
  const missed = unanswered(plan, names, outcome.results);
  if (outcome.results.length === 0 || (missed !== undefined && !savedQuestionsOnly)) return undefined;
  const doubts = missed === undefined ? [] : [doubt('part-unanswered', `This part was not answered: “${missed}”`)];
  if (plan.length === 0)
    doubts.push(
      doubt(
        'nearest-saved-question',
        'No saved question asks exactly this. The model chose the nearest, so check that it is what you meant.',
      ),
    );
  return combine(outcome, doubts, context);
}

/** The answer of a source that allows nothing else, to a question that none of its saved questions fits. */
export function declineUnsaved(savedQuestions: SavedQuestion[], { trace }: Context): Answer {
  const examples = savedQuestions.slice(0, MOST_TOOLS).map((saved) => fillWording(saved, exampleValues(saved)));
  return trace.answer({
    kind: 'cannot',
    text: `This source answers only its saved questions, and ${examples.length > 0 ? 'none of them fits that one' : 'it has none yet'}.`,
    followUps: examples,
  });
}
