import { ShoptalkError } from '../../../shared/errors.ts';

export const MAX_FILE_BYTES = 1_000_000_000;
export const MAX_UNPACKED_BYTES = 1_000_000_000;
/** A JSON array has to be parsed whole. */
export const MAX_JSON_ARRAY_BYTES = 200_000_000;
const MAX_COLUMNS = 1000;

const megabytes = (bytes: number) => `${Math.ceil(bytes / 1_000_000).toLocaleString('en')} MB`;

/** `what` reads on into the size: "orders.csv is", "book.xlsx unpacks to". */
export function checkSize(what: string, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new ShoptalkError(
    'too-large',
    `${what} ${megabytes(bytes)}, and the limit is ${megabytes(limit)}. Export a shorter period, and add the rest to the same source afterwards.`,
  );
}

export function checkColumns(origin: string, columns: number): void {
  if (columns <= MAX_COLUMNS) return;
  throw new ShoptalkError(
    'too-large',
    `${origin} has more than ${MAX_COLUMNS.toLocaleString('en')} columns, which is the limit. Remove those that you do not need.`,
  );
}
