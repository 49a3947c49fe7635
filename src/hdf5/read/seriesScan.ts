import { sizeOf, stridesOf, wholeBox } from '../../model/files/box';
import { DatasetError, toJsonNumber } from '../../model/files/dataset';
import type { SeriesSurvey } from '../../model/files/surveys';
import { OutOfTime, type Context, type Variable } from './context';
import { columnsOf, isNumeric } from './elementTypes';
import { resolvePath } from './resolvePath';
import { Budget, factorBetween, numberedNames, stackedShape, unlessAbsent } from './seriesMembers';
import { openVariable } from './variable';

/** A dataset, with its value if it is one number, or a series of such. */
interface Sketch {
  shape: number[];
  value?: number;
  members?: (Sketch | undefined)[];
}

const MAX_VALUES = 100_000;
const SCALAR = wholeBox([]);

function stacked(members: (Sketch | undefined)[], paths: readonly string[]): Sketch | undefined {
  const shapes = members.map((member) => member?.shape);
  return shapes.some(Boolean) ? { shape: stackedShape(shapes, paths), members } : undefined;
}

/** False if any of its datasets is more than one number. */
function spread(sketch: Sketch | undefined, values: Float64Array, at: number, strides: number[]): boolean {
  if (sketch?.members) {
    return sketch.members.every((member, i) => spread(member, values, at + i * strides[0], strides.slice(1)));
  }
  if (sketch?.value !== undefined) values[at] = sketch.value;
  return !sketch || sketch.value !== undefined;
}

/** Goes through a long series with a tenth of the library calls that opening each member would take. */
export class SeriesScan {
  private readonly sketches: (Sketch | undefined)[] = [];
  private readonly budget = new Budget();
  private first: Variable | undefined;
  /** For each type of number, a dataset without attributes, which shows how to read the others of its type. */
  private readonly models = new Map<string, { variable: Variable; factor: number }>();
  /** The library follows links by itself, but its errors wear it out. So after one, links are looked at first. */
  private checksLinks = false;

  /** `below` leads from each of `members` to its dataset. */
  constructor(
    private readonly context: Context,
    private readonly members: readonly string[],
    private readonly below: readonly string[],
  ) {
    this.budget.take(members.length);
  }

  /** After `OutOfTime`, the next call goes on from there. */
  finish(hasTime: () => boolean): SeriesSurvey | null {
    const { sketches, members } = this;
    while (sketches.length < members.length) {
      sketches.push(this.sketchMember(members[sketches.length]));
      if (!hasTime()) throw new OutOfTime();
    }
    const whole = stacked(sketches, members);
    if (!whole) return null;
    const survey = { shape: whole.shape, first: sketches.findIndex(Boolean) };
    if (sizeOf(whole.shape) > MAX_VALUES) return survey;
    const values = new Float64Array(sizeOf(whole.shape)).fill(NaN);
    const isScalars = spread(whole, values, 0, stridesOf(whole.shape));
    return isScalars ? { ...survey, values: Array.from(values, toJsonNumber) } : survey;
  }

  private sketchMember(path: string): Sketch | undefined {
    try {
      return this.sketch(path, this.below);
    } catch (error) {
      if (error instanceof DatasetError || this.checksLinks) throw error;
      this.checksLinks = true;
      return this.sketch(path, this.below);
    }
  }

  private sketch(given: string, [name, ...rest]: readonly string[]): Sketch | undefined {
    const { storage } = this.context;
    if (name === undefined) return unlessAbsent(() => this.sketchDataset(given));
    const group = this.checksLinks
      ? unlessAbsent(() => resolvePath(storage, given))
      : { kind: 'group', path: given };
    if (group?.kind !== 'group') return undefined;
    const names = storage.namesIn(group.path);
    if (names.has(name)) return this.sketch(`${group.path}/${name}`, rest);
    if (!name.includes('*')) return undefined;
    const paths = numberedNames(names, name).map((own) => `${group.path}/${own}`);
    this.budget.take(paths.length);
    return stacked(
      paths.map((path) => this.sketch(path, rest)),
      paths,
    );
  }

  private sketchDataset(path: string): Sketch | undefined {
    const { storage } = this.context;
    const metadata = this.checksLinks ? undefined : storage.metadata(path);
    const [column] = metadata ? columnsOf(metadata) : [];
    const isPlain =
      metadata?.shape && column.type === metadata && isNumeric(column) && !metadata.virtual_sources;
    if (isPlain && metadata.shape!.length > 0) {
      return metadata.shape!.includes(0) ? undefined : { shape: metadata.shape! };
    }
    const type = isPlain && storage.attributes(path).names.length === 0 && JSON.stringify(metadata);
    const model = (type && this.models.get(type)) || undefined;
    const variable = model?.variable ?? openVariable(this.context, path);
    const { shape } = variable.facts;
    if (shape.length > 0) return { shape };
    const factor = model?.factor ?? factorBetween(variable, (this.first ??= variable), path);
    if (type) this.models.set(type, { variable, factor });
    const { values, integers } = model ? variable.readAlike!(path, SCALAR) : variable.read(SCALAR);
    // A survey holds doubles, so integers that it would round are read from the file.
    const isRounded = integers && Math.abs(values[0]) > Number.MAX_SAFE_INTEGER;
    return isRounded ? { shape } : { shape, value: values[0] * factor };
  }
}
