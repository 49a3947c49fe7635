import type { Findings } from './check';
import { clientInputs, geqdskExport, longRun } from './commandLine';
import { confinement } from './confinement';
import { conservation } from './conservation';
import { controlLimits } from './controlLimits';
import { convergence } from './convergence';
import { cylinder } from './cylinder';
import { designedShot } from './designedShot';
import { faults } from './faults';
import { growthRates } from './growthRate';
import { laterShapes } from './laterShapes';
import { linearResponse } from './linearResponse';
import { measuredShots } from './measuredShots';
import { network } from './network';
import { noisySensors } from './noisySensors';
import { nsfsimRun } from './nsfsim';
import { perturbations } from './perturbations';
import { referenceCases, transportCase } from './referenceCases';
import { exampleScenarios, scenarioVariations, starters } from './scenarios';
import { shapeControl } from './shapeControl';
import { geqdskFiles, importedRuns } from './shotFiles';
import { startEquilibria } from './startEquilibria';
import { strides } from './strides';

/** By their headings in docs/validation.md. */
export const SUITES: Record<string, () => Findings | Promise<Findings>> = {
  'FreeGSNKE cases': referenceCases,
  "The machines' start equilibria": startEquilibria,
  'Measured shots': measuredShots,
  'Reconstruction from noisy sensors': noisySensors,
  "Other codes' G-EQDSK files": geqdskFiles,
  'Runs from G-EQDSK files': importedRuns,
  "NSFsim's run": nsfsimRun,
  Convergence: convergence,
  Strides: strides,
  'Diffusion in a cylinder': cylinder,
  Conservation: conservation,
  "TORAX's case": transportCase,
  'Confinement and the H-mode': confinement,
  'The QLKNN network': network,
  'Growth rate': growthRates,
  'Linear model': linearResponse,
  'Current and shape under control': shapeControl,
  'Saturation and delay': controlLimits,
  'Example scenarios': exampleScenarios,
  'Starter scenarios': starters,
  'Varied scenarios': () => scenarioVariations(50),
  "A measured shot's coil currents": designedShot,
  'Shapes at a later step': laterShapes,
  'Inputs that showed faults': faults,
  'G-EQDSK export': geqdskExport,
  "Real clients' inputs": clientInputs,
  'Random perturbations': () => perturbations(200),
  'A long run': longRun,
};
