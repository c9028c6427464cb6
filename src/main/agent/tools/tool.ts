import { z } from 'zod';
import type { Answer } from '../../../shared/answer.ts';
import { ShoptalkError } from '../../../shared/errors.ts';

export interface Tool {
  name: string;
  description: string;
  input: z.ZodType;
  /** Checks the arguments against `input` first. A ShoptalkError of code `bad-value` goes back to the model. */
  run(args: unknown, earlier: ToolResult[]): Promise<Answer>;
}

export interface ToolResult {
  tool: string;
  arguments: unknown;
  answer: Answer;
}

export function defineTool<Input extends z.ZodType>(
  tool: Omit<Tool, 'input' | 'run'> & {
    input: Input;
    run(args: z.output<Input>, earlier: ToolResult[]): Promise<Answer>;
  },
): Tool {
  return {
    ...tool,
    async run(args, earlier) {
      const parsed = tool.input.safeParse(args ?? {});
      if (parsed.success) return tool.run(parsed.data, earlier);
      const issues = parsed.error.issues.map(({ path, message }) => [...path, message].join(': '));
      throw new ShoptalkError('bad-value', issues.join('; '));
    },
  };
}

export function schemaOf({ input }: Tool): object {
  const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
  return schema;
}

export const foundRows = ({ rows }: Answer): boolean => rows.some((row) => row.some((cell) => cell !== null));

const ROWS_FOR_MODEL = 5;
const CELL_CHARACTERS = 240;

/** The model gets a short form of a result, without sensitive columns. The user gets all of it. */
export function summaryOf(answer: Answer): string {
  if (!foundRows(answer)) return answer.kind === 'data' ? 'Nothing was found.' : answer.text;
  const lines = answer.rows.slice(0, ROWS_FOR_MODEL).map((row) =>
    row
      .flatMap((cell, index) => {
        const { sensitive, format } = answer.columnInfo[index]!;
        const text =
          typeof cell === 'number' ? String(Number(cell.toPrecision(15))) : String(cell).slice(0, CELL_CHARACTERS);
        const unit = format === 'money' && answer.currency ? ` ${answer.currency}` : '';
        return sensitive ? [] : `${answer.columns[index]}: ${text}${unit}`;
      })
      .join(', '),
  );
  const more = answer.rows.length > ROWS_FOR_MODEL ? [`These are the first of ${answer.rowCount ?? 'many'} rows.`] : [];
  return [...lines, ...more].join('\n');
}
