import type { ImportQuestion, Receipt, SetAside, TableChange } from '../../shared/files.ts';

/** Collects what the steps of an import have to tell or ask. */
export class Report {
  readonly setAside: SetAside[] = [];
  readonly changes: TableChange[] = [];
  readonly questions: ImportQuestion[] = [];
  readonly notes: Receipt['notes'] = [];

  note(message: string): void {
    this.notes.push({ message, level: 'info' });
  }

  /** A reason why totals may be wrong. */
  doubt(message: string): void {
    this.notes.push({ message, level: 'doubt' });
  }
}
