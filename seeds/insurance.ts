import type { Seed } from './seed.ts';
import { writeDatabase } from './write-database.ts';

const SCHEMA = `
CREATE TABLE Customers (CustomerID INTEGER PRIMARY KEY, Name TEXT NOT NULL, City TEXT NOT NULL, Age INTEGER NOT NULL);
CREATE TABLE Policies (
  PolicyID INTEGER PRIMARY KEY,
  CustomerID INTEGER NOT NULL REFERENCES Customers (CustomerID),
  PolicyType TEXT NOT NULL,
  PremiumAmount REAL NOT NULL,
  PurchaseDate DATE NOT NULL
);`;

const JOINED = 'Policies p JOIN Customers c ON c.CustomerID = p.CustomerID';

export const insurance: Seed = {
  name: 'insurance',
  description: 'Three customers and their four policies: small enough to check every answer by eye.',
  currency: null,
  suggestions: [
    'Get total premium by city',
    'How many policies are there of each type?',
    'Which customers live in New York?',
    'What is the average premium?',
  ],
  glossary: [],
  examples: [
    {
      question: 'Get total premium by city',
      sql: `SELECT c.City, SUM(p.PremiumAmount) AS total_premium FROM ${JOINED} GROUP BY c.City`,
    },
    {
      question: 'How many policies are there of each type?',
      sql: 'SELECT PolicyType, COUNT(*) AS policies FROM Policies GROUP BY PolicyType',
    },
    { question: 'Which customers live in New York?', sql: "SELECT Name FROM Customers WHERE City = 'New York'" },
    { question: 'What is the average premium?', sql: 'SELECT AVG(PremiumAmount) AS average_premium FROM Policies' },
    { question: 'Who is the oldest customer?', sql: 'SELECT Name FROM Customers ORDER BY Age DESC LIMIT 1' },
    {
      question: 'Which types of policy does Alice hold?',
      sql: `SELECT p.PolicyType FROM ${JOINED} WHERE c.Name = 'Alice'`,
    },
    {
      question: 'How many policies were bought in July 2025?',
      sql: "SELECT COUNT(*) AS policies FROM Policies WHERE PurchaseDate >= '2025-07-01' AND PurchaseDate < '2025-08-01'",
    },
  ],
  savedQuestions: [],
  dataChecks: [],
  tiles: [],
  endsToday: false,
  build: (file) =>
    writeDatabase(file, SCHEMA, {
      Customers: [
        [1, 'Alice', 'New York', 30],
        [2, 'Bob', 'Chicago', 45],
        [3, 'Charlie', 'New York', 28],
      ],
      Policies: [
        [101, 1, 'Life', 500, '2025-06-15'],
        [102, 1, 'Health', 300, '2025-07-01'],
        [103, 2, 'Auto', 400, '2025-06-25'],
        [104, 3, 'Life', 700, '2025-07-10'],
      ],
    }),
};
