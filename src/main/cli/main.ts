import { Command, CommanderError } from 'commander';
import { errorInfo } from '../../shared/errors.ts';
import { addAnswersCommands } from './commands/answers.ts';
import { addEvalCommands } from './commands/eval.ts';
import { addImportCommands } from './commands/import.ts';
import { addMcpCommands } from './commands/mcp.ts';
import { addModelsCommands } from './commands/models.ts';
import { addSchemaCommands } from './commands/schema.ts';
import { addServeCommands } from './commands/serve.ts';
import { addToolCommands } from './commands/tools.ts';

const WRONG_CALL = 2;

const program = new Command('shoptalk')
  .description('Ask your own database or spreadsheet questions in plain words, offline.')
  .exitOverride();
addAnswersCommands(program);
addSchemaCommands(program);
addToolCommands(program);
addImportCommands(program);
addEvalCommands(program);
addModelsCommands(program);
addServeCommands(program);
addMcpCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : WRONG_CALL;
  } else {
    const { code, message } = errorInfo(error);
    console.error(message);
    process.exitCode = code === 'bad-call' ? WRONG_CALL : 1;
  }
}
