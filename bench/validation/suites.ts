import type { Findings } from './check';
import { clientInputs, geqdskExport, longRun } from './commandLine';
import { conservation } from './conservation';
import { convergence } from './convergence';
import { cylinder } from './cylinder';
import { growthRates } from './growthRate';
import { laterShapes } from './laterShapes';
import { linearResponse } from './linearResponse';
import { nsfsimRun } from './nsfsim';
import { perturbations } from './perturbations';
import { referenceCases } from './referenceCases';
import { startEquilibria } from './startEquilibria';

/** By their headings in docs/validation.md. */
export const SUITES: Record<string, () => Findings | Promise<Findings>> = {
  'FreeGSNKE cases': referenceCases,
  "The machines' start equilibria": startEquilibria,
  "NSFsim's run": nsfsimRun,
  Convergence: convergence,
  'Diffusion in a cylinder': cylinder,
  'Conservation and confinement': conservation,
  'Growth rate': growthRates,
  'Linear model': linearResponse,
  'Shapes at a later step': laterShapes,
  'G-EQDSK export': geqdskExport,
  "Real clients' inputs": clientInputs,
  'Random perturbations': () => perturbations(200),
  'A long run': longRun,
};
