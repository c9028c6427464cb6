import { build } from './setup/checkout.js';

await build();
