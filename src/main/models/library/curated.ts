export interface CuratedModel {
  name: string;
  about: string;
  licence: string;
  bytes: number;
  /** The memory that each token of context takes, where it is known to differ from the usual. */
  bytesPerToken?: number;
  /** Recommended on machines with at least this much memory. */
  fromGigabytes?: number;
  /** And with this many logical processors: on fewer, it would fit but take minutes to read a schema. */
  fromProcessors?: number;
}

const APACHE = 'Apache-2.0';

/** Tags of the Ollama library, smallest first. All allow commercial use. */
export const CURATED: CuratedModel[] = [
  {
    name: 'qwen3:1.7b',
    about: 'For computers with little memory. Keep to simple questions.',
    licence: APACHE,
    bytes: 1.4e9,
    bytesPerToken: 114_688,
    fromGigabytes: 0,
  },
  {
    name: 'llama3.2',
    about: 'Small and quick, from Meta.',
    licence: 'Llama 3.2 Community',
    bytes: 2e9,
    bytesPerToken: 114_688,
  },
  {
    name: 'qwen3:4b-instruct',
    about: 'Quick, and good at everyday questions.',
    licence: APACHE,
    bytes: 2.5e9,
    bytesPerToken: 147_456,
    fromGigabytes: 8,
  },
  { name: 'qwen3.5:4b', about: 'A newer small model.', licence: APACHE, bytes: 3.4e9, bytesPerToken: 32_768 },
  { name: 'llama3', about: 'An older mid-sized model, from Meta.', licence: 'Llama 3 Community', bytes: 4.7e9 },
  { name: 'gemma4:e4b-it-qat', about: 'Mid-sized and quick for its size, from Google.', licence: APACHE, bytes: 6.1e9 },
  {
    name: 'qwen3.5:9b',
    about: 'Better at questions that span several tables.',
    licence: APACHE,
    bytes: 6.6e9,
    bytesPerToken: 32_768,
    fromGigabytes: 16,
    fromProcessors: 8,
  },
  {
    name: 'gemma4:12b-it-qat',
    about: 'Large and careful, from Google. Slower.',
    licence: APACHE,
    bytes: 7.2e9,
    fromGigabytes: 24,
    fromProcessors: 10,
  },
  { name: 'gemma4:26b-a4b-it-qat', about: 'The largest here. Needs a lot of memory.', licence: APACHE, bytes: 16e9 },
];
