import type { Answer, PastTurn } from '../../shared/answer.ts';
import type { Conversation, Turn } from '../../shared/workspace.ts';
import { fold } from '../sql/words.ts';
import { explained, type Connection } from './database.ts';
import { storedAnswer } from './stored-answer.ts';

const UNDO_MS = 10 * 60_000;

const CONVERSATION = 'id, source_id AS sourceId, title, updated_at AS updatedAt';
const TURN = 'id, conversation_id AS conversationId, text, mode, at, answer';

type TurnRow = Omit<Turn, 'answer'> & { answer: string | null };

const toTurn = (row: TurnRow): Turn => ({ ...row, answer: row.answer ? (JSON.parse(row.answer) as Answer) : null });

/** The stored conversations. Answers pass through `storedAnswer` on the way in. */
export class Conversations {
  readonly #db: Connection;

  constructor(db: Connection) {
    this.#db = db;
    // SQLite's own matching knows the case of ASCII letters only.
    db.function('has_words', { deterministic: true }, (text, words) => {
      const folded = fold(String(text ?? ''));
      return Number(
        String(words)
          .split(' ')
          .every((word) => folded.includes(word)),
      );
    });
  }

  #read<Row>(sql: string, values: object): Row[] {
    return explained(this.#db.name, () => this.#db.prepare<object, Row>(sql).all(values));
  }

  #write(values: object, ...statements: string[]): void {
    const run = this.#db.transaction(() => statements.forEach((sql) => this.#db.prepare(sql).run(values)));
    explained(this.#db.name, () => run.immediate());
  }

  list(sourceId: string | undefined, search: string): (Conversation & { match: string | null })[] {
    return this.#read(
      `SELECT * FROM (
         SELECT ${CONVERSATION}, iif(@words = '', NULL, (
           SELECT iif(has_words(text, @words), text, coalesce(sentence, text)) FROM turns
           WHERE conversation_id = conversations.id AND has_words(concat_ws(' ', text, sentence), @words)
           ORDER BY position DESC LIMIT 1
         )) AS match
         FROM conversations WHERE deleted_at IS NULL AND (@sourceId IS NULL OR source_id = @sourceId)
         ORDER BY updated_at DESC, rowid DESC LIMIT -1 OFFSET 0
       ) WHERE match IS NOT NULL OR has_words(title, @words)`,
      { sourceId: sourceId ?? null, words: fold(search).trim().replace(/\s+/g, ' ') },
    );
  }

  get(id: string): Conversation | undefined {
    const sql = `SELECT ${CONVERSATION} FROM conversations WHERE id = @id AND deleted_at IS NULL`;
    return this.#read<Conversation>(sql, { id })[0];
  }

  turn(id: string): Turn | undefined {
    return this.#read<TurnRow>(`SELECT ${TURN} FROM turns WHERE id = @id`, { id }).map(toTurn)[0];
  }

  lastTurns(id: string, last: number): { turns: Turn[]; earlier: number } {
    const from = 'FROM turns WHERE conversation_id = @id';
    const rows = this.#read<TurnRow>(`SELECT ${TURN} ${from} ORDER BY position DESC LIMIT @last`, { id, last });
    const [{ count } = { count: 0 }] = this.#read<{ count: number }>(`SELECT count(*) AS count ${from}`, { id });
    return { turns: rows.reverse().map(toTurn), earlier: count - rows.length };
  }

  /** The answered turns before one, oldest first. */
  history({ id, conversationId }: Turn, last: number): PastTurn[] {
    return this.#read<PastTurn>(
      `SELECT text AS question, sql, answer ->> 'confidence' AS confidence FROM turns
       WHERE conversation_id = @conversationId AND position < (SELECT position FROM turns WHERE id = @id)
         AND answer ->> 'kind' NOT IN ('error', 'refused')
       ORDER BY position DESC LIMIT @last`,
      { id, conversationId, last },
    ).reverse();
  }

  /** Adds a question, or puts it in place of the turn with its id. A new conversation is named after it. */
  putQuestion(sourceId: string, turn: Turn): void {
    const words = turn.text.replace(/\s+/g, ' ');
    const title = [...words].length > 80 ? `${[...words].slice(0, 79).join('')}…` : words;
    this.#write(
      { ...turn, sourceId, title },
      `INSERT INTO conversations VALUES (@conversationId, @sourceId, @title, @at, NULL)
       ON CONFLICT DO UPDATE SET updated_at = @at, deleted_at = NULL`,
      `INSERT INTO turns (id, conversation_id, mode, at, text) VALUES (@id, @conversationId, @mode, @at, @text)
       ON CONFLICT DO UPDATE SET mode = @mode, at = @at, text = @text, sentence = NULL, sql = NULL, answer = NULL`,
    );
  }

  /** Does nothing if the turn has gone meanwhile, as it does when its source is removed. */
  putAnswer({ id, text, at }: Turn, live: Answer): void {
    const answer = storedAnswer(live);
    this.#write(
      { id, text, at, sentence: answer.text, sql: answer.sql, answer: JSON.stringify(answer) },
      'UPDATE turns SET text = @text, at = @at, sentence = @sentence, sql = @sql, answer = @answer WHERE id = @id',
    );
  }

  rename(id: string, title: string): void {
    this.#write({ id, title }, 'UPDATE conversations SET title = @title WHERE id = @id');
  }

  setDeleted(id: string, isDeleted: boolean): void {
    this.#write({ id, at: isDeleted ? Date.now() : null }, 'UPDATE conversations SET deleted_at = @at WHERE id = @id');
  }

  /** Erases the deleted conversations that can no longer be brought back. It takes no lock when there are none. */
  purge(): void {
    const expired = 'FROM conversations WHERE deleted_at < @before';
    const values = { before: Date.now() - UNDO_MS };
    if (this.#read(`SELECT 1 ${expired}`, values).length > 0) this.#write(values, `DELETE ${expired}`);
  }
}
