import { compileInlinePlasma } from '../solver/bridge/inline';
import { Solvers } from '../solver/solver';

const MACHINES_KEPT = 4;
let solvers: Solvers | undefined;

/** The module is compiled at the first call. */
export function sharedSolvers(): Solvers {
  return (solvers ??= new Solvers(compileInlinePlasma(), MACHINES_KEPT));
}
