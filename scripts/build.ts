import { build } from './setup/checkout.js';
import { exitWithMessage } from './setup/failure.js';

await build().catch(exitWithMessage);
