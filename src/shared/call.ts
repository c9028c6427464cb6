import type { z } from 'zod';

/** One request that a front end can make. Its input is validated on arrival. */
export interface Call {
  input: z.ZodType;
  output: z.ZodType;
}

/** The functions that serve a feature's calls. */
export type HandlersOf<Calls extends Record<string, Call>> = {
  [Name in keyof Calls]: (
    input: z.output<Calls[Name]['input']>,
  ) => z.output<Calls[Name]['output']> | Promise<z.output<Calls[Name]['output']>>;
};
