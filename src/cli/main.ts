import { Command } from 'commander';
import { version } from '../../package.json';
import { backupCommand, migrateCommand, restoreCommand } from './backup';
import { designCommand } from './design';
import { exportCommand } from './export';
import { inspectCommand } from './inspect';
import { lineariseCommand } from './linearise';
import { notebookCommand } from './notebook';
import { resetPasswordCommand } from './resetPassword';
import { runCommand } from './run';
import { runnerCommand } from './runner';
import { scanCommand } from './scan';
import { serveCommand } from './serve';
import { importCommand, reconstructCommand } from './shots';
import { guardConsole } from './terminalText';
import { twinsCommand } from './twins';

guardConsole();

const program = new Command('separatrix')
  .description('Free-boundary tokamak simulation, in the browser and on the command line.')
  .version(version)
  .addCommand(runCommand())
  .addCommand(scanCommand())
  .addCommand(designCommand())
  .addCommand(importCommand())
  .addCommand(reconstructCommand())
  .addCommand(lineariseCommand())
  .addCommand(twinsCommand())
  .addCommand(exportCommand())
  .addCommand(inspectCommand())
  .addCommand(resetPasswordCommand())
  .addCommand(notebookCommand())
  .addCommand(serveCommand())
  .addCommand(runnerCommand())
  .addCommand(backupCommand())
  .addCommand(restoreCommand())
  .addCommand(migrateCommand());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
