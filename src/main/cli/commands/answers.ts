import type { Command } from 'commander';

export function addAnswersCommands(_program: Command): void {}
