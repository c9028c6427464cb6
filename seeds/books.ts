import type { Seed } from './seed.ts';
import { writeDatabase } from './write-database.ts';

/** Valid in SQLite and in PostgreSQL. The index is what keeps a book from being stored twice. */
export const BOOKS_SCHEMA = `
CREATE TABLE books (
  title TEXT NOT NULL,
  author TEXT NOT NULL,
  description TEXT NOT NULL,
  source TEXT NOT NULL,
  created_at TIMESTAMP NOT NULL
);
CREATE UNIQUE INDEX books_once ON books (lower(title), lower(author));`;

export const timestampOf = (date: Date): string => date.toISOString().slice(0, 19).replace('T', ' ');

const FIRST_BOOKS = [
  [
    'Pride and Prejudice',
    'Jane Austen',
    'A comedy of manners and romance: Elizabeth Bennet misjudges the proud Mr Darcy, as he does her.',
  ],
  [
    'Frankenstein',
    'Mary Shelley',
    'Gothic science fiction: a student gives life to a creature, abandons it, and is hunted by it.',
  ],
  [
    'The Time Machine',
    'H. G. Wells',
    'Science fiction about time travel: an inventor finds humanity split in two in the far future.',
  ],
  [
    'The Hound of the Baskervilles',
    'Arthur Conan Doyle',
    'A detective mystery: Sherlock Holmes looks into a family curse on Dartmoor.',
  ],
  [
    'Treasure Island',
    'Robert Louis Stevenson',
    'A sea adventure: young Jim Hawkins sails after buried gold with a crew of pirates.',
  ],
];

export const books: Seed = {
  name: 'books',
  description: 'A library of your own that grows: with your consent it searches Open Library and keeps what it finds.',
  currency: null,
  suggestions: [
    'Recommend a science fiction book',
    'Summarise Treasure Island',
    'Search online for books about astronomy',
    'How many books are in my library?',
  ],
  glossary: [],
  examples: [
    { question: 'How many books are in my library?', sql: 'SELECT COUNT(*) AS books FROM books' },
    { question: 'Who wrote Frankenstein?', sql: "SELECT author FROM books WHERE title = 'Frankenstein'" },
    {
      question: 'How many books are there by each author?',
      sql: 'SELECT author, COUNT(*) AS books FROM books GROUP BY author',
    },
  ],
  savedQuestions: [],
  dataChecks: [],
  tiles: [],
  endsToday: false,
  build: (file, today) =>
    writeDatabase(file, BOOKS_SCHEMA, { books: FIRST_BOOKS.map((book) => [...book, 'sample', timestampOf(today)]) }),
};
