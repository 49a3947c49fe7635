import { fileURLToPath } from 'node:url';
import { Command } from 'commander';
import type { NotebookOptions } from './options';

export function notebookCommand(): Command {
  return new Command('notebook')
    .description('start JupyterLab on this machine, for the Jupyter page to frame')
    .option('--port <number>', 'where Jupyter listens, on 127.0.0.1', '8888')
    .option('--dir <folder>', 'where the notebooks are kept', 'notebooks')
    .option('--app <address>', 'of Separatrix (default: PUBLIC_URL, or else 127.0.0.1 at PORT)')
    .option(
      '--env <folder>',
      'the conda environment to use, or to make if no Jupyter is installed',
      'build/jupyter',
    )
    .option('--install-only', 'make that environment, and stop')
    .action(async (options: NotebookOptions) => {
      const { runNotebook } = await import('./runNotebook');
      // Beside the bundle's entry, which this module is part of.
      const here = import.meta.url;
      await runNotebook(options, fileURLToPath(new URL('../../python', here)));
    });
}
