import { join } from 'node:path';

/** True in tests and scripts, which run the TypeScript as it is. */
export const runsFromSource = import.meta.filename.endsWith('.ts');

/** The build's `out` folder. */
export const builtFolder = join(import.meta.dirname, runsFromSource ? '../../../out' : '..');
