// A run's state is a copy of the solver's memory. A saved run adds its machine and spec, and is gzipped, whose
// checksum catches damage.
import type { Machine } from '../model/machine';
import { fromBundle, toBundle } from './bundle';
import type { HeldValues } from './changes';
import type { PassedLimit } from './limits';
import type { Failure } from './messages';
import type { ControllerState } from './ownControllers';
import type { GridSize, RunSpec } from './runSpec';

const FORMAT = 'separatrix-checkpoint';
const FORMAT_VERSION = 1;

/** What a run has come to, beside the solver's memory. */
export interface Progress {
  steps: number;
  failure?: Failure;
  /** The warnings of the input and of step 0. */
  notes: string[];
  /** The first of them that tells of something that the solver chose in place of what was asked for. */
  standIn?: string;
  limits: PassedLimit[];
  /** Of the user's own controllers. */
  controllers: ControllerState[];
  /** The volume average at step 0, where the input gave none and it follows from the pressure [1/m³]. */
  derivedDensity?: number;
}

export interface Checkpoint {
  state: Progress & {
    /** Tells one version of the solver from another. */
    maker: string;
    frame: Float64Array;
    signals: readonly number[];
    held: [path: string, value: HeldValues[string]][];
  };
  memory: Uint8Array;
}

export interface RunSetting {
  machine: Machine;
  gridSize: GridSize;
  spec: RunSpec;
}

interface Saved extends RunSetting {
  format: string;
  version: number;
  checkpoint: Checkpoint;
}

/** A saved run that cannot be restored. The message says why. */
export class CheckpointError extends Error {
  override readonly name = 'CheckpointError';
}

async function through(transform: GenericTransformStream, bytes: Uint8Array): Promise<Uint8Array> {
  const stream = new Blob([bytes as Uint8Array<ArrayBuffer>]).stream().pipeThrough(transform);
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

export function writeCheckpoint(setting: RunSetting, checkpoint: Checkpoint): Promise<Uint8Array> {
  const saved: Saved = {
    format: FORMAT,
    version: FORMAT_VERSION,
    ...setting,
    machine: { ...setting.machine, drawing: undefined },
    checkpoint,
  };
  return through(new CompressionStream('gzip'), toBundle(saved));
}

export async function readCheckpoint(bytes: Uint8Array): Promise<RunSetting & { checkpoint: Checkpoint }> {
  const saved = await through(new DecompressionStream('gzip'), bytes)
    .then(fromBundle<Saved | null>)
    .catch(() => null);
  if (saved?.format !== FORMAT) throw new CheckpointError('These bytes are not a saved run, or are damaged.');
  if (saved.version !== FORMAT_VERSION)
    throw new CheckpointError(
      'A newer version of Separatrix saved this run. Update Separatrix to restore it.',
    );
  return saved;
}
