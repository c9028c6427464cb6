const STEP_WORDS: Record<string, string> = {
  '': 'Reading your question',
  recall: 'Looking through saved questions',
  ground: 'Finding names and dates',
  queue: 'Waiting for the model',
  load: 'Loading the model',
  write: 'Writing the query',
  mend: 'Tidying the query',
  run: 'Running the query',
  check: 'Checking the result',
  retry: 'Trying again',
  tool: 'Using a saved question',
  present: 'Wording the answer',
};

export const stepInWords = (step: string) => STEP_WORDS[step] ?? step.charAt(0).toUpperCase() + step.slice(1);

export const durationInWords = (ms: number) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
