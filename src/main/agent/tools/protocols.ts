import { z } from 'zod';
import type { ChatRequest, Message, Reply, ToolCall } from '../../models/model.ts';
import { goOnFrom } from './cached-prefix.ts';
import { schemaOf, type Tool } from './tool.ts';

/** A worked example: a question, and the call that it needs. Null where no tool fits. */
export interface Demonstration {
  question: string;
  call: ToolCall | null;
}

export interface Task {
  tools: Tool[];
  /** What the tools are for. */
  purpose: string;
  demonstrations: Demonstration[];
  question: string;
}

/** How tools are offered to a model, and its calls read and answered. */
export interface Protocol {
  opening: Message[];
  options: Pick<ChatRequest, 'tools' | 'format' | 'maxTokens'>;
  /** No calls means that the model is done. */
  read(reply: Reply): { calls: ToolCall[]; prose: string };
  /** The messages that record a reply and what came of each of its calls. */
  feedback(reply: Reply, outcomes: { call: ToolCall; text: string }[]): Message[];
}

export function nativeProtocol({ tools, purpose, question }: Task): Protocol {
  const rules =
    'Facts about the data come only from tool results. If no tool fits, say so. Answer in a sentence or two.';
  return {
    opening: [
      { role: 'system', content: `${purpose} ${rules}` },
      { role: 'user', content: question },
    ],
    options: {
      tools: tools.map((tool) => ({ name: tool.name, description: tool.description, parameters: schemaOf(tool) })),
      maxTokens: 300,
    },
    read: ({ toolCalls, text }) => ({ calls: toolCalls, prose: text }),
    feedback: ({ text, toolCalls }, outcomes) => [
      { role: 'assistant', content: text, toolCalls },
      ...outcomes.map(({ call, text: content }): Message => ({ role: 'tool', content, answers: call })),
    ],
  };
}

const NO_TOOL = 'none';
const Choice = z.object({ tool: z.string(), arguments: z.unknown().optional() });

function readChoice(text: string): ToolCall[] {
  try {
    const { tool, arguments: args } = Choice.parse(
      JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1)),
    );
    return tool === NO_TOOL ? [] : [{ name: tool, arguments: args }];
  } catch {
    // A server that ignores the format may reply with anything, which is no call.
    return [];
  }
}

/** For a model without tool calls of its own. Example turns steer a small model far better than rules do. */
export function structuredProtocol({ tools, purpose, demonstrations, question }: Task, prefix: Message[]): Protocol {
  const choice = (name: string, args?: object) => ({
    type: 'object',
    properties: { tool: { enum: [name] }, ...(args && { arguments: args }) },
    required: args ? ['tool', 'arguments'] : ['tool'],
    additionalProperties: false,
  });
  const list = [...tools, { name: NO_TOOL, description: 'No tool fits, or all is answered.' }];
  const rules = `${purpose} Reply with one tool call in JSON.\n${list.map((tool) => `${tool.name}: ${tool.description}`).join('\n')}`;
  const turns: Message[] = [
    ...demonstrations.flatMap(({ question: content, call }): Message[] => [
      { role: 'user', content },
      { role: 'assistant', content: JSON.stringify({ tool: call?.name ?? NO_TOOL, arguments: call?.arguments }) },
    ]),
    { role: 'user', content: question },
  ];
  return {
    opening: goOnFrom(prefix, rules, turns),
    options: {
      format: { anyOf: [...tools.map((tool) => choice(tool.name, schemaOf(tool))), choice(NO_TOOL)] },
      maxTokens: 120,
    },
    read: ({ text }) => ({ calls: readChoice(text), prose: '' }),
    feedback: ({ text }, outcomes) => [
      { role: 'assistant', content: text },
      { role: 'user', content: outcomes.map((outcome) => outcome.text).join('\n') },
    ],
  };
}
