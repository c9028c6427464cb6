/** An expected failure. The message names the cause and says what to do next; the code survives every transport. */
export class ShoptalkError extends Error {
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export interface ErrorInfo {
  code: string;
  message: string;
}

export function errorInfo(error: unknown): ErrorInfo {
  if (error instanceof ShoptalkError) return { code: error.code, message: error.message };
  if (error instanceof Error && error.name === 'AbortError') return { code: 'stopped', message: 'Stopped.' };
  return { code: 'internal', message: error instanceof Error ? error.message : String(error) };
}
