import type { ChatRequest, Reply } from '../model.ts';

export interface ModelFacts {
  name: string;
  /** The most tokens that the model can hold, where the server tells. */
  contextLimit: number | null;
  nativeTools: boolean;
  /** Set when the server passes prompts on to another machine. */
  remoteHost: string | null;
  /** The memory that each token of context takes, where the server tells. */
  bytesPerToken: number | null;
  /** The model's own stop strings, which a request's would otherwise replace. */
  stop: string[];
}

/** Changing the context or the threads makes a server load the model again. Unset values are left to the server. */
export interface RunOptions {
  contextTokens: number;
  threads?: number;
  idleSeconds?: number;
}

/** A part of a streamed reply. Only the last has `end`. */
export interface Piece extends Pick<Reply, 'text' | 'tokens' | 'toolCalls'> {
  end?: Pick<Reply, 'finish' | 'tokensRead' | 'tokensWritten'>;
}

export interface SizedModel {
  name: string;
  bytes: number | null;
}

/** One kind of model server. */
export interface Provider {
  kind: 'ollama' | 'lm-studio' | 'openai';
  /** The models that can chat, with their size on disk. */
  list(): Promise<(SizedModel & { cloud?: boolean })[]>;
  describe(name: string): Promise<ModelFacts>;
  stream(model: ModelFacts, request: ChatRequest, options: RunOptions, signal: AbortSignal): AsyncIterable<Piece>;
  /** Absent where the server alone decides what is in memory. */
  memory?: {
    /** True where the server loads on demand with our options, and unloads by itself when idle. */
    automatic: boolean;
    loaded(): Promise<SizedModel[]>;
    load(name: string, options: RunOptions, signal: AbortSignal): Promise<void>;
    /** Returns once the server has been told, which can be before the memory is free. */
    unload(name: string): Promise<void>;
  };
}
