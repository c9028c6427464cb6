import type { Command } from 'commander';

export function addSchemaCommands(_program: Command): void {}
