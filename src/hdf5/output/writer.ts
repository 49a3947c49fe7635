import type { RunRequest } from '../../formats/nsfsim/runRequest';
import { FLUX_TABLE_POINTS } from '../../solver/bridge/codes';
import { FLUX_TABLES } from '../../solver/equilibrium';
import type { FrameBatch } from '../../solver/frameBatcher';
import type { RunResult, RunStart } from '../../solver/record';
import { writeHeader, writeText } from './header';
import type { NewFile } from './newFile';
import { fluxSignals, stepSignals } from './signals';
import { TimeSeries } from './timeSeries';

/** About 55 MB of DIII-D's frames. */
const BLOCK_STEPS = 8192;
const BLOCK_MAPS = 64;

/** Records one run in an open, empty file of either build of h5wasm. Its memory does not grow with the run. */
export class OutputWriter {
  private readonly steps: TimeSeries;
  private readonly maps: TimeSeries;
  private readonly frameSize: number;
  private readonly coils: number;
  private readonly shotTime: number;

  constructor(
    private readonly file: NewFile,
    request: RunRequest,
    start: RunStart,
  ) {
    const { layout, gridSize, stepCount } = start;
    this.frameSize = layout.size;
    this.coils = request.machine.coils.length;
    this.shotTime = request.input.separatrix?.shotTime ?? 0;
    writeHeader(file, request);
    file.root.create_attribute('status', 'running');
    const blockSteps = Math.min(stepCount, BLOCK_STEPS);
    this.steps = new TimeSeries(file, stepSignals(request, start), this.frameSize + this.coils, blockSteps);
    const mapRow = 1 + gridSize * gridSize + FLUX_TABLES.length * FLUX_TABLE_POINTS;
    this.maps = new TimeSeries(file, fluxSignals(request.machine, gridSize), mapRow, BLOCK_MAPS);
  }

  append({ count, frames, signals, fluxFrames }: FrameBatch): void {
    const { frameSize, coils } = this;
    for (let i = 0; i < count; i++) {
      const row = this.steps.nextRow();
      row.set(frames.subarray(i * frameSize, (i + 1) * frameSize));
      row.set(signals.subarray(i * coils, (i + 1) * coils), frameSize);
      row[0] += this.shotTime;
    }
    for (const flux of fluxFrames) {
      const row = this.maps.nextRow();
      row[0] = flux.time + this.shotTime;
      row.set(flux.psi, 1);
      FLUX_TABLES.forEach((key, i) => row.set(flux[key], 1 + flux.psi.length + i * FLUX_TABLE_POINTS));
    }
  }

  /** Makes all steps so far readable, should the process die. It costs as much as writing a whole block. */
  flush(): void {
    this.steps.write();
    this.maps.write();
    this.file.root.flush();
  }

  /** Writes what is left and how the run ended, and closes the file. */
  finish({ status, steps, reason, warnings }: RunResult): void {
    const { file } = this;
    this.steps.write(true);
    this.maps.write(true);
    file.root.delete_attribute('status');
    file.root.create_attribute('status', status);
    file.root.create_attribute('steps', steps, [], '<i');
    file.root.create_attribute('reason', reason ?? '');
    writeText(file, 'warnings', warnings, 'warnings of the run');
    file.root.close();
  }
}
