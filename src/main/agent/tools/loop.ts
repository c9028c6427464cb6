import { errorInfo } from '../../../shared/errors.ts';
import type { ToolCall } from '../../models/model.ts';
import type { Context } from '../context.ts';
import { cachedPrefix } from './cached-prefix.ts';
import { nativeProtocol, structuredProtocol, type Task } from './protocols.ts';
import { summaryOf, type Tool, type ToolResult } from './tool.ts';

const MOST_STEPS = 6;
/** A model that errs this often will not get there. */
const MOST_ERRORS = 3;

export interface Job extends Task {
  /** What is still to be done, put to the model. Null ends the loop, which saves the call in which it would say so. */
  remaining(results: ToolResult[]): string | null;
}

export interface Outcome {
  results: ToolResult[];
  /** What the model wrote at the end, unchecked. */
  prose: string;
}

const describe = ({ name, arguments: args }: ToolCall) => `${name}(${JSON.stringify(args ?? {})})`;

/** The result, or the error that goes back to the model. */
export async function runCall(
  call: ToolCall,
  tools: Tool[],
  results: ToolResult[],
  context: Context,
): Promise<ToolResult | string> {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) return `There is no tool named ${call.name}. The tools are: ${tools.map(({ name }) => name).join(', ')}.`;
  if (results.some((result) => describe({ name: result.tool, arguments: result.arguments }) === describe(call))) {
    return 'That call was already made.';
  }
  try {
    const answer = await context.trace.step(
      `call ${tool.name}`,
      () => tool.run(call.arguments, results),
      describe(call),
    );
    return { tool: tool.name, arguments: call.arguments, answer };
  } catch (error) {
    const { code, message } = errorInfo(error);
    if (code !== 'bad-value') throw error;
    return message;
  }
}

/** Call, validate, run, feed back. A call that is unknown or has a bad argument is never run. */
export async function runLoop(job: Job, context: Context): Promise<Outcome> {
  const { trace, signal } = context;
  const model = await context.model();
  const protocol = model.nativeTools ? nativeProtocol(job) : structuredProtocol(job, await cachedPrefix(context));
  const results: ToolResult[] = [];
  let messages = protocol.opening;
  let steps = 0;
  while (steps < MOST_STEPS && steps - results.length < MOST_ERRORS) {
    const reply = await trace.chat(model, { ...protocol.options, messages, signal });
    const { calls, prose } = protocol.read(reply);
    if (calls.length === 0) return { results, prose };
    const outcomes = [];
    for (const call of calls.slice(0, MOST_STEPS - steps)) {
      steps++;
      const result = await runCall(call, job.tools, results, context);
      if (typeof result === 'string') await trace.step('reject call', () => {}, `${describe(call)}: ${result}`);
      else {
        results.push(result);
        await trace.step('feed back', () => {}, result.answer.sql ?? undefined);
      }
      outcomes.push({
        call,
        text: typeof result === 'string' ? `Error: ${result}` : `Result: ${summaryOf(result.answer)}`,
      });
    }
    const remaining = job.remaining(results);
    if (remaining === null) break;
    outcomes.at(-1)!.text += remaining && `\n${remaining}`;
    messages = [...messages, ...protocol.feedback(reply, outcomes)];
  }
  return { results, prose: '' };
}
