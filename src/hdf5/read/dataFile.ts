import { checkBox, sizeOf, wholeBox, type Box } from '../../model/box';
import {
  DatasetError,
  type Block,
  type DatasetAddress,
  type DatasetInfo,
  type Summary,
} from '../../model/dataset';
import { SimulatedTwin, type FileIndex } from '../../model/fileIndex';
import type { ByteSource } from '../byteSource';
import { innermostCause } from '../libraryErrors';
import { listEntries, type NameFilter } from '../listEntries';
import { openUpload, type OpenUpload } from '../openUpload';
import type { PluginSource } from './filters';
import { READ_LIMITS } from './limits';
import { openSeries } from './series';
import { Storage } from './storage';
import type { Context } from './storedDataset';
import { summarise } from './summarise';
import type { Variable } from './variable';

/** The library's stack does not unwind when it throws, and about 2,000 errors exhaust it. */
const MAX_ERRORS = 500;
const MANY_ERRORS = 50;
const MAX_OPEN_VARIABLES = 256;

function shownShape(shape: number[]): number[] {
  return shape.length === 1 ? shape : shape.filter((length) => length !== 1);
}

/**
 * Somebody's file, as arrays of numbers. Whatever is wrong with a dataset is a `DatasetError` or, from `describe`,
 * a message. A damaged file can make the library spin, so use it in a worker that can be ended, one file each.
 */
export class DataFile {
  private readonly context: Context;
  private readonly variables = new Map<string, Variable>();
  private errors = 0;
  private hasCrashed = false;

  private constructor(
    private readonly upload: OpenUpload,
    source: ByteSource,
    pluginSource: PluginSource,
  ) {
    this.context = { storage: new Storage(upload, source), pluginSource };
  }

  static async open(source: ByteSource, pluginSource: PluginSource): Promise<DataFile> {
    return new DataFile(await openUpload(source), source, pluginSource);
  }

  get uncleanClose(): boolean {
    return this.upload.uncleanClose;
  }

  /** After too many errors nothing more is read, and the host has to start a new worker. */
  get isWornOut(): boolean {
    return this.errors >= MAX_ERRORS;
  }

  /** The library has crashed or often failed, so a host that can start a new worker should. */
  get isSuspect(): boolean {
    return this.hasCrashed || this.errors >= MANY_ERRORS;
  }

  list(hasTime: () => boolean = () => true, filter?: NameFilter): Pick<FileIndex, 'entries' | 'complete'> {
    return listEntries(this.upload, hasTime, filter);
  }

  /** The machine that one of our own outputs was simulated on. */
  get twin(): SimulatedTwin | undefined {
    try {
      const { values } = this.guarded(() => this.context.storage.attributes('/'));
      return SimulatedTwin.safeParse({ name: values('twin_name')[0], fidelity: values('twin_fidelity')[0] })
        .data;
    } catch {
      // A file whose own attributes are damaged may still have good datasets.
      return undefined;
    }
  }

  /** Leaving the axes out saves looking at the dataset's neighbours. */
  describe(address: DatasetAddress, { withAxes = true } = {}): DatasetInfo {
    try {
      const variable = this.guarded(() => this.variable(address));
      const { shape, ...facts } = variable.facts;
      const axes = withAxes ? { axes: this.axesOf(variable) } : {};
      return { ...address, shape, shown_shape: shownShape(shape), ...facts, ...axes };
    } catch (error) {
      const { code, message, facts } = error as DatasetError;
      return { ...address, ...facts, ...(facts.text === undefined && { message: code, detail: message }) };
    }
  }

  /** The parts in which a dataset is stored, and those in which it is read fastest. */
  partsOf(address: DatasetAddress): Pick<Variable, 'chunk' | 'tile'> {
    return this.guarded(() => this.variable(address));
  }

  /** What the file calls each index of the first axis, if anything. */
  labelsOf(address: DatasetAddress): string[] | undefined {
    return this.guarded(() => this.variable(address).labels?.());
  }

  /** Reads only the chunks that the box touches. Without a box, it reads everything. */
  read(address: DatasetAddress, box?: Box): Block {
    return this.withBox(address, box, (variable, checked) => {
      if (sizeOf(checked.count) <= READ_LIMITS.values) return variable.read(checked);
      throw new DatasetError(
        'too_large',
        `One read returns at most ${READ_LIMITS.values} values. Ask for a part.`,
      );
    });
  }

  summarise(address: DatasetAddress, box?: Box): Summary {
    return this.withBox(address, box, summarise);
  }

  close(): void {
    this.upload.close();
  }

  private axesOf(variable: Variable): (string | null)[] {
    try {
      return this.guarded(variable.axes);
    } catch {
      // A damaged neighbour is no reason to withhold the numbers.
      return variable.facts.shape.map(() => null);
    }
  }

  private withBox<Result>(
    address: DatasetAddress,
    box: Box | undefined,
    use: (variable: Variable, box: Box) => Result,
  ): Result {
    return this.guarded(() => {
      const variable = this.variable(address);
      if (box) checkBox(box, variable.facts.shape);
      return use(variable, box ?? wholeBox(variable.facts.shape));
    });
  }

  private variable({ path, field }: DatasetAddress): Variable {
    const key = JSON.stringify([path, field]);
    const variable = this.variables.get(key) ?? openSeries(this.context, path, field);
    // A map keeps the order of insertion, so its first key is the one used longest ago.
    this.variables.delete(key);
    this.variables.set(key, variable);
    if (this.variables.size > MAX_OPEN_VARIABLES) this.variables.delete(this.variables.keys().next().value!);
    return variable;
  }

  private guarded<Result>(work: () => Result): Result {
    if (this.isWornOut) throw new DatasetError('corrupt_data', 'Too much of the file is damaged to read on.');
    try {
      return work();
    } catch (error) {
      if (error instanceof DatasetError) throw error;
      this.errors++;
      this.hasCrashed ||= error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      throw new DatasetError('corrupt_data', `It is damaged: ${innermostCause(error)}.`);
    }
  }
}
