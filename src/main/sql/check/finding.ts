/** A reason to doubt a query. Weights add up, and 1 or more marks the answer as doubtful. */
export interface Finding {
  code: string;
  /** For the user, and for the model when it tries again. */
  message: string;
  weight: number;
}

export const doubtOf = (findings: Finding[]): number => findings.reduce((sum, { weight }) => sum + weight, 0);
