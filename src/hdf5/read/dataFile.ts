import { LRUCache } from 'lru-cache';
import { SimulatedTwin } from '../../model/files/fileIndex';
import { checkBox, sizeOf, wholeBox, type Box } from '../../model/files/box';
import {
  DatasetError,
  type Block,
  type DatasetAddress,
  type DatasetInfo,
  type Summary,
} from '../../model/files/dataset';
import type { FileSurveys, SurveySource } from '../../model/files/surveys';
import { innermostCause } from '../libraryErrors';
import type { Listing, NameFilter } from '../listEntries';
import { OutOfTime, type Context, type Variable } from './context';
import { openSelection } from './layouts/imasSelections';
import { READ_LIMITS } from './limits';
import { openSeries } from './series';
import type { Storage } from './storage';
import { summarise } from './summarise';
import { Surveyor } from './surveyor';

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
  private readonly surveyor: Surveyor;
  private readonly variables = new LRUCache<string, Variable>({ max: MAX_OPEN_VARIABLES });
  private errors = 0;
  private hasCrashed = false;

  constructor(
    private readonly storage: Storage,
    surveySource: SurveySource,
  ) {
    this.context = { storage, open: (path) => this.variable({ path }) };
    this.surveyor = new Surveyor(this.context, surveySource);
  }

  get uncleanClose(): boolean {
    return this.storage.uncleanClose;
  }

  /** Of the long series that have been opened, or that its source gave. */
  get surveys(): FileSurveys {
    return this.surveyor.known;
  }

  /** After too many errors nothing more is read, and the host has to start a new worker. */
  get isWornOut(): boolean {
    return this.errors >= MAX_ERRORS;
  }

  /** The library has crashed or often failed, so a host that can start a new worker should. */
  get isSuspect(): boolean {
    return this.hasCrashed || this.errors >= MANY_ERRORS;
  }

  list(hasTime: () => boolean = () => true, filter?: NameFilter): Listing {
    return this.storage.list(hasTime, filter);
  }

  /** False if time ran out in the survey of a long series. Doing the work again goes on with that survey. */
  finishes(hasTime: () => boolean, work: () => void): boolean {
    this.surveyor.hasTime = hasTime;
    try {
      work();
      return true;
    } catch (error) {
      if (error instanceof OutOfTime) return false;
      throw error;
    } finally {
      this.surveyor.hasTime = () => true;
    }
  }

  /** The machine that one of our own outputs was simulated on. */
  get twin(): SimulatedTwin | undefined {
    try {
      const { values } = this.guarded(() => this.storage.attributes('/'));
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
      if (!(error instanceof DatasetError)) throw error;
      const { code, message, facts } = error;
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
    this.storage.close();
  }

  private axesOf(variable: Variable): (string | null)[] {
    try {
      return this.guarded(variable.axes);
    } catch (error) {
      if (error instanceof OutOfTime) throw error;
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
    const { context, surveyor, variables } = this;
    const variable =
      variables.get(key) ?? openSelection(context, path, field) ?? openSeries(context, surveyor, path, field);
    variables.set(key, variable);
    return variable;
  }

  private guarded<Result>(work: () => Result): Result {
    if (this.isWornOut) throw new DatasetError('corrupt_data', 'Too much of the file is damaged to read on.');
    try {
      return work();
    } catch (error) {
      if (error instanceof DatasetError || error instanceof OutOfTime) throw error;
      this.errors++;
      this.hasCrashed ||= error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
      throw new DatasetError('corrupt_data', `It is damaged: ${innermostCause(error)}.`);
    }
  }
}
