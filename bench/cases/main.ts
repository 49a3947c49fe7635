// `npm run -s case -- FILE [--grid 129]` solves one reference case and prints its results as JSON.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { z } from 'zod';
import type { GridSize } from '../../src/solver/runSpec';
import { plasmaModule, solverFor } from '../solvers';
import { Case } from './format';
import { solveCase } from './solve';
import { solveTransport } from './transport';

await new Command('npm run -s case --')
  .description(
    'Solve a static, vacuum, growth, evolve, transport, reconstruct or replay case from its machine, kind and input.',
  )
  .argument('<file>', 'the case, as JSON')
  .addOption(new Option('--grid <points>', 'grid points each way').choices(['65', '129']).default('65'))
  .action(async (file: string, { grid }: { grid: string }) => {
    try {
      // npm runs scripts in the project's root, wherever it was called from.
      const text = readFileSync(resolve(process.env.INIT_CWD ?? '.', file), 'utf8');
      const problem = Case.parse(JSON.parse(text));
      const results =
        problem.kind === 'transport'
          ? solveTransport(plasmaModule, problem.input)
          : solveCase(await solverFor(problem.machine, Number(grid) as GridSize), problem);
      console.log(JSON.stringify(results));
    } catch (error) {
      console.error(
        `${file}: ${error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message}`,
      );
      process.exitCode = 1;
    }
  })
  .parseAsync();
