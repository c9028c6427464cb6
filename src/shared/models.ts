import { z } from 'zod';
import { EvalReport } from './answer.ts';
import type { Call } from './call.ts';

export const PresetName = z.enum(['cool', 'balanced', 'fast']);
export type PresetName = z.infer<typeof PresetName>;

/** The real settings behind a preset. */
export const Tuning = z.object({
  threads: z.int().min(1).max(256),
  contextTokens: z.int().min(1024).max(262_144),
  priority: z.enum(['lowest', 'low', 'normal']),
  idleMinutes: z.number().positive().max(1440),
});
export type Tuning = z.infer<typeof Tuning>;

export const CoolingSettings = z.object({
  /** Null until the user picks one. It then acts as `balanced`, but leaves another server's threads alone. */
  preset: PresetName.nullable().default(null),
  overrides: Tuning.partial().default({}),
  automatic: z.boolean().default(true),
});
export type CoolingSettings = z.infer<typeof CoolingSettings>;

export const Download = z.object({
  name: z.string(),
  state: z.enum(['starting', 'running', 'verifying', 'paused', 'failed']),
  doneBytes: z.number(),
  totalBytes: z.number().nullable(),
  bytesPerSecond: z.number().nullable(),
  error: z.string().nullable(),
});
export type Download = z.infer<typeof Download>;

export const ModelStatus = z.object({
  loaded: z.object({ name: z.string(), bytes: z.number().nullable(), canUnload: z.boolean() }).nullable(),
  activity: z.enum(['idle', 'loading', 'preparing', 'answering']),
  /** Requests in the queue behind the running one. */
  waiting: z.number(),
  /** The preset in force, after any step down. */
  preset: PresetName,
  /** Why the preset was stepped down or the model unloaded. */
  reason: z.string().nullable(),
  /** Null where the system does not tell. */
  celsius: z.number().nullable(),
  throttled: z.boolean().nullable(),
  downloads: z.array(Download),
});
export type ModelStatus = z.infer<typeof ModelStatus>;

export const ListedModel = z.object({
  name: z.string(),
  /** These two are known only of the curated models. */
  about: z.string().nullable(),
  licence: z.string().nullable(),
  bytes: z.number().nullable(),
  /** What it takes once loaded, with its context and the prompt cache. */
  memoryBytes: z.number().nullable(),
  fits: z.boolean(),
  installed: z.boolean(),
  recommended: z.boolean(),
  cloud: z.boolean(),
});
export type ListedModel = z.infer<typeof ListedModel>;

export const ServerKind = z.enum(['own', 'ollama', 'lm-studio', 'openai']);
export type ServerKind = z.infer<typeof ServerKind>;

export const ModelList = z.object({
  /** `kind` is null when the server does not answer. `fixed` says that `LLM_API_URL` named it. */
  server: z.object({ kind: ServerKind.nullable(), url: z.string().nullable(), fixed: z.boolean() }),
  problem: z.string().nullable(),
  chosen: z.string().nullable(),
  /** Set when the chosen model runs on another machine. */
  remote: z.object({ destination: z.string(), allowed: z.boolean() }).nullable(),
  machineBytes: z.number(),
  models: z.array(ListedModel),
});
export type ModelList = z.infer<typeof ModelList>;

export const ModelScore = z.object({ model: z.string(), report: EvalReport, memoryBytes: z.number().nullable() });
export type ModelScore = z.infer<typeof ModelScore>;

export const Nearby = z.object({
  servers: z.array(z.object({ url: z.string(), kind: ServerKind, models: z.array(z.string()) })),
  files: z.array(z.object({ path: z.string(), name: z.string(), bytes: z.number() })),
});
export type Nearby = z.infer<typeof Nearby>;

const name = z.string().trim().min(1, 'Name a model.').max(300, 'A model name is at most 300 characters.');
const named = z.object({ name });
/** `anyway` accepts a model that is too large for this machine. */
const anyway = z.boolean().default(false);
const requestId = z.string().optional();
const cooling = z.object({ settings: CoolingSettings, tuning: Tuning });

export const modelCalls = {
  /** Asking also starts the watch on the sensors, which `models:status` events then report. */
  'models:status': { input: z.void(), output: ModelStatus },
  'models:list': { input: z.void(), output: ModelList },
  'models:choose': { input: named.extend({ anyway }), output: z.void() },
  'models:load': { input: z.object({ name: name.optional(), anyway }), output: named },
  /** "Cool down now": ends the answer in progress too. Gives the model that was unloaded. */
  'models:unload': { input: z.void(), output: z.string().nullable() },
  'models:remove': { input: named, output: z.void() },
  /** Starts or resumes. Without `wait` it returns at once, and the status tells the rest. */
  'models:download': { input: named.extend({ wait: z.boolean().default(false) }), output: named },
  'models:pause-download': { input: named, output: z.void() },
  'models:discard-download': { input: named, output: z.void() },
  'models:import': { input: z.object({ path: z.string(), name: name.optional(), requestId }), output: named },
  'models:export': { input: named.extend({ path: z.string(), requestId }), output: z.void() },
  'models:cooling': { input: z.void(), output: cooling },
  'models:set-cooling': { input: CoolingSettings, output: cooling },
  /** Looks on this machine for an Ollama or LM Studio. */
  'models:nearby': { input: z.void(), output: Nearby },
  /** Null goes back to the app's own runner. */
  'models:connect': {
    input: z.object({ url: z.string().max(2000).nullable(), apiKey: z.string().trim().max(2000).optional() }),
    output: z.void(),
  },
  /** Gives or withdraws consent for the machine that a model runs on, and returns that destination. */
  'models:allow': { input: z.object({ name: name.optional(), allowed: z.boolean() }), output: z.string().nullable() },
  'models:test': { input: named.extend({ sourceId: z.string(), requestId }), output: ModelScore },
  'models:scores': { input: z.object({ sourceId: z.string() }), output: z.array(ModelScore) },
} satisfies Record<string, Call>;

export const modelEvents = {
  'models:status': ModelStatus,
  /** `models:list` would now answer differently. */
  'models:changed': z.object({}),
  /** How far a model file has been copied, from 0 to 1. */
  'models:copying': z.object({ requestId: z.string(), done: z.number() }),
};
