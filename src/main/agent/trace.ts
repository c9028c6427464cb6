import type { Answer, Step } from '../../shared/answer.ts';
import type { ChatRequest, Message, Model, Reply } from '../models/model.ts';

/** The record of one answer in the making: its steps, model calls and time. */
export class Trace {
  readonly #started = performance.now();
  readonly #steps: Step[] = [];
  readonly #replies: Reply[] = [];
  #prompt: Message[] | undefined;
  /** Tells the user which step runs now, and passes on streamed text. */
  readonly progress: (step: string, text?: string) => void;

  constructor(progress: (step: string, text?: string) => void = () => {}) {
    this.progress = progress;
  }

  async step<Value>(name: string, work: () => Value | Promise<Value>, detail?: string): Promise<Value> {
    const started = performance.now();
    this.progress(name);
    try {
      return await work();
    } finally {
      this.#steps.push({ name, ms: Math.round((performance.now() - started) * 10) / 10, detail });
    }
  }

  async chat(model: Model, request: ChatRequest): Promise<Reply> {
    this.#prompt = request.messages;
    const reply = await this.step('write', () => model.chat(request));
    this.#replies.push(reply);
    return reply;
  }

  /** An Answer with the record so far. What `fields` leaves out is empty. */
  answer(fields: Pick<Answer, 'kind' | 'text'> & Partial<Answer>): Answer {
    const total = (count: (reply: Reply) => number) => this.#replies.reduce((sum, reply) => sum + count(reply), 0);
    return {
      sql: null,
      columns: [],
      rows: [],
      truncated: false,
      confidence: fields.notes?.some((note) => note.level === 'doubt') ? 'doubtful' : 'checked',
      notes: [],
      columnInfo: [],
      rowCount: 0,
      resultId: null,
      currency: null,
      counted: null,
      tables: [],
      chart: null,
      choices: [],
      followUps: [],
      insights: [],
      ...fields,
      modelCalls: this.#replies.length,
      ms: Math.round(performance.now() - this.#started),
      steps: this.#steps,
      prompt: this.#prompt?.map(({ role, content }) => `[${role}]\n${content}`).join('\n\n') ?? null,
      replies: this.#replies.map((reply) => reply.text),
      tokens: { read: total((reply) => reply.tokensRead), written: total((reply) => reply.tokensWritten) },
    };
  }
}
