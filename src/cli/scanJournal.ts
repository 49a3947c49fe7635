// A scan's finished runs wait on disk, one line of JSON each. So memory stays flat, and an interrupted scan can go on.
import { appendFileSync, closeSync, createReadStream, fstatSync, openSync, readSync, rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { ScanRun } from '../library/scans';
import { parseJsonObject } from '../model/text/json';
import { fileError } from './files';

export class ScanJournal {
  /** Where each run's line begins, and its bytes: none for a run that is still to do. */
  private readonly starts: Float64Array;
  private readonly lengths: Uint32Array;
  private readonly descriptor: number;
  done = 0;

  /** @param path must tell the scan and the solver's version from any other */
  constructor(
    readonly path: string,
    private readonly total: number,
  ) {
    [this.starts, this.lengths] = [new Float64Array(total), new Uint32Array(total)];
    this.descriptor = this.writing(() => openSync(path, 'a+', 0o600));
  }

  /** Finds the runs that the file holds. A line that a crash has cut short is passed over. */
  async load(): Promise<void> {
    this.lengths.fill(0);
    this.done = 0;
    if (fstatSync(this.descriptor).size === 0) return;
    let start = 0;
    // In this encoding a character is a byte.
    const input = createReadStream('', { fd: this.descriptor, start, autoClose: false, encoding: 'latin1' });
    for await (const line of createInterface({ input })) {
      const { index } = parseJsonObject(line);
      if (typeof index === 'number' && this.lengths[index] === 0) {
        [this.starts[index], this.lengths[index]] = [start, line.length];
        this.done++;
      }
      start += line.length + 1;
    }
  }

  *missing(): Generator<number> {
    for (let index = 0; index < this.total; index++) if (this.lengths[index] === 0) yield index;
  }

  /** The line break comes first, and so ends any line that was cut short. */
  add(run: ScanRun): void {
    this.writing(() => appendFileSync(this.descriptor, `\n${JSON.stringify(run)}`));
    this.done++;
  }

  /** In their order, as of the last `load`. */
  *runs(): Generator<ScanRun> {
    for (let index = 0; index < this.total; index++) {
      const line = Buffer.allocUnsafe(this.lengths[index]);
      readSync(this.descriptor, line, 0, line.length, this.starts[index]);
      yield JSON.parse(line.toString());
    }
  }

  close(isKept: boolean): void {
    closeSync(this.descriptor);
    if (!isKept) rmSync(this.path, { force: true });
  }

  private writing<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw fileError('write', this.path, error);
    }
  }
}
