import { Command } from 'commander';
import { version } from '../../package.json';
import { resetPasswordCommand } from './resetPassword';
import { serveCommand } from './serve';

const program = new Command('separatrix')
  .description('Free-boundary tokamak simulation, in the browser and on the command line.')
  .version(version)
  .addCommand(resetPasswordCommand())
  .addCommand(serveCommand());

try {
  await program.parseAsync();
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
