import { z } from 'zod';
import { errorInfo, ShoptalkError } from '../../shared/errors.ts';

/** One object a line, each of the schema's shape. Blank lines are passed over. */
export function parseJsonLines<Schema extends z.ZodType>(text: string, schema: Schema): z.output<Schema>[] {
  return text.split(/\r\n?|\n/).flatMap((line, index) => {
    if (!line.trim()) return [];
    try {
      return [schema.parse(JSON.parse(line.trim()))];
    } catch (error) {
      const cause = error instanceof z.ZodError ? z.prettifyError(error) : errorInfo(error).message;
      throw new ShoptalkError('bad-file', `Line ${index + 1} cannot be read: ${cause}`);
    }
  });
}
