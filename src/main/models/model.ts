export interface ToolCall {
  id?: string;
  name: string;
  arguments: unknown;
}

export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string;
  toolCalls?: ToolCall[];
  /** The call that a `tool` message answers. */
  answers?: ToolCall;
}

export interface ChatRequest {
  /** A last message from the assistant is a prefill, which the reply continues where the server can. */
  messages: Message[];
  maxTokens: number;
  stop?: string[];
  /** 0 unless given. Thinking and repetition penalties are always off. */
  temperature?: number;
  seed?: number;
  tools?: { name: string; description: string; parameters: object }[];
  /** A JSON schema that the reply must follow. */
  format?: object;
  signal?: AbortSignal;
  /** Gets each piece as it is written. Returning `'enough'` ends the reply there, as a normal stop. */
  onText?: (piece: string, tokensSoFar: Reply['tokens']) => 'enough' | void;
}

export interface Reply {
  text: string;
  toolCalls: ToolCall[];
  /** Each token with its log probability, where the server gives them. */
  tokens: { text: string; logprob: number }[];
  finish: 'stop' | 'length';
  tokensRead: number;
  tokensWritten: number;
}

/** Requests queue and run one at a time. A prompt that does not fit fails with `prompt-too-long`; it is never cut. */
export interface Model {
  name: string;
  contextTokens: number;
  nativeTools: boolean;
  chat(request: ChatRequest): Promise<Reply>;
  /** Has the server read a prefix ahead of its use. Does nothing if it already has, or while cooling forbids it. */
  warm(messages: Message[]): Promise<void>;
}
