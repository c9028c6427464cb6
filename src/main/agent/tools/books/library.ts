export interface Book {
  title: string;
  author: string;
  description: string;
  /** Where it was found. */
  source: string;
}

/** The one table that the app writes to. Nothing that a model wrote reaches it as SQL. */
export interface Library {
  /** Whether the user lets every search go online. */
  searchOnline: boolean;
  search(words: string, signal: AbortSignal): Promise<Book[]>;
  /** Stores those that it does not hold yet, and says how many that was. */
  add(books: Book[]): Promise<number>;
}
