// Upgrades the store named on the command line to a next format that takes a while, so that a kill can land inside.
import { openDatabase } from '../../src/main/store/database.ts';
import { MIGRATIONS } from '../../src/main/store/migrations.ts';

const NEXT_FORMAT = `
  ALTER TABLE turns ADD COLUMN upgraded INTEGER;
  CREATE TABLE filler AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 200000) SELECT i, hex(i) FROM n;
  UPDATE turns SET upgraded = 1;`;

console.log('upgrading');
openDatabase(process.argv[2]!, [...MIGRATIONS, NEXT_FORMAT]).close();
