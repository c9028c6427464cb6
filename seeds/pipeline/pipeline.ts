import type { Seed } from '../seed.ts';
import { writeDatabase } from '../write-database.ts';
import { QUESTIONS, UNBALANCED_BATCHES } from './questions.ts';
import { pipelineRows } from './rows.ts';
import { SCHEMA } from './schema.ts';

export const pipeline: Seed = {
  name: 'pipeline',
  description: 'An airline’s bookings on their way from Kafka through bronze, silver and gold, with faults to find.',
  currency: 'USD',
  suggestions: QUESTIONS.slice(0, 8).map(({ question }) => question),
  glossary: [
    { term: 'fact table', aliases: ['warehouse'], meaning: 'redshift_fact_orders' },
    { term: 'dimension', meaning: 'dim_customer' },
    {
      term: 'SCD type 2',
      aliases: ['SCD2'],
      meaning:
        'a staged_customer needs a new version when city or tier differs from its dim_customer row with is_current = 1',
    },
    {
      term: 'balance',
      aliases: ['balanced', 'unbalanced'],
      meaning: 'a batch’s accounted_count equals its rows in silver_booking_events plus its rows in quarantine_events',
    },
  ],
  examples: QUESTIONS,
  savedQuestions: [],
  dataChecks: [
    {
      id: 'accounted',
      name: 'accounted = silver + quarantine',
      sql: UNBALANCED_BATCHES,
      tables: ['batch_control', 'silver_booking_events', 'quarantine_events'],
    },
  ],
  tiles: [],
  endsToday: false,
  build: (file) => writeDatabase(file, SCHEMA, pipelineRows()),
};
