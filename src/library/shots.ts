import { steeringOf } from '../design/scenario';
import { importEquilibrium, type Imported } from '../design/shot/fromEquilibrium';
import { reconstructShot, type Reconstructed } from '../design/shot/reconstruct';
import { fittedTimes, measuredShot } from '../design/shot/replay';
import { readSignals } from '../design/shot/signals';
import type { Shot } from '../formats/imas';
import { finishInSlices, type Slicing } from '../design/work';
import type { Equilibrium } from '../solver/equilibrium';
import type { MagneticsInput } from '../solver/magnetics';
import { chooseMachine, type ChosenMachine } from './machines';
import type { RunOptions } from './runs';
import { sharedSolvers } from './solvers';

export { LIMITS_OF_MAGNETICS } from '../design/shot/reconstruct';

type OnMachine = Pick<RunOptions, 'twin' | 'machine'> & Slicing;

export interface ReconstructOptions extends OnMachine {
  /** One time's signals, or a shot's in the order of time. */
  signals: MagneticsInput | readonly MagneticsInput[];
  /** Whether to give error bars, which take 30 times as long. */
  errors?: boolean;
  /** The names of measurements to leave out. */
  without?: readonly string[];
}

export interface ImportOptions extends OnMachine {
  equilibrium: Equilibrium<ArrayLike<number>>;
  /** [s] */
  duration?: number;
}

/** `shot` is absent if no time could be fitted. */
export async function reconstructOn(
  { machine }: ChosenMachine,
  signals: unknown,
  { errors = true, without, ...slicing }: Omit<ReconstructOptions, 'signals'>,
): Promise<{ slices: Reconstructed[]; shot?: Shot }> {
  const read = readSignals(signals, machine, without);
  const slices = await finishInSlices(
    reconstructShot(await sharedSolvers().get(machine), read, errors),
    slicing,
  );
  const fitted = fittedTimes(read, slices);
  return { slices, shot: fitted.length > 0 ? measuredShot(machine, fitted) : undefined };
}

/** One result for each time. Bad signals reject with an `InputError`. */
export async function reconstruct({ signals, ...options }: ReconstructOptions): Promise<Reconstructed[]> {
  return (await reconstructOn(await chooseMachine(options), signals, options)).slices;
}

export async function importOn(
  { machine, presetInput }: ChosenMachine,
  { equilibrium, duration, ...slicing }: ImportOptions,
): Promise<Imported> {
  const solver = await sharedSolvers().get(machine);
  return finishInSlices(
    importEquilibrium(solver, equilibrium, steeringOf(solver, await presetInput(undefined)), duration),
    slicing,
  );
}

/** An input that starts from an equilibrium and holds it. It rejects for one of another machine. */
export async function inputFromEquilibrium(options: ImportOptions): Promise<Imported> {
  return importOn(await chooseMachine(options), options);
}
