/** A change made to a query. `said` is there where it could change the meaning, and goes into the answer's sentence. */
export interface Mend {
  code: string;
  said?: string;
  /** It is a guess among several, so the answer is less sure for it. */
  guessed?: boolean;
}
