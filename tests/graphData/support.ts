import type { File, Group } from 'h5wasm';
import { expect } from 'vitest';
import type { LinesFrame, MapFrame, Recipe, Units } from '../../src/graphs/data';
import type { MappingInput } from '../../src/graphs/mapping';
import { mappingSearch } from '../../src/graphs/read/autoMap/autoMap';
import { checkMapping } from '../../src/graphs/read/checkMapping';
import { describeGraph } from '../../src/graphs/read/describeGraph';
import { FileGraphs, templateOf } from '../../src/graphs/read/fileGraphs';
import { readFrame } from '../../src/graphs/read/readFrame';
import type { ByteSource } from '../../src/hdf5/byteSource';
import { openForTest } from '../support/dataFile';

export const range = (length: number, first = 0, step = 1) =>
  Array.from({ length }, (_, i) => first + i * step);

export interface Extras {
  shape?: number[];
  chunks?: number[];
  units?: string;
}

/** Writes a dataset, and the groups that lead to it. */
export function put(file: File, path: string, data: unknown, { units, ...options }: Extras = {}) {
  const names = path.split('/').filter(Boolean);
  const name = names.pop()!;
  const group = names.reduce<Group>(
    (outer, own) => (outer.keys().includes(own) ? (outer.get(own) as Group) : outer.create_group(own)),
    file,
  );
  const isText = typeof [data].flat()[0] === 'string';
  const dtype = isText ? 'S' : ArrayBuffer.isView(data) ? undefined : '<d';
  const dataset = group.create_dataset({ name, data: data as number[], dtype, ...options });
  if (units) dataset.create_attribute('units', units);
  return dataset;
}

/** `{ y: '/ip kA' }` maps y to /ip, in kA. */
export const items = (sources: Record<string, string>) =>
  Object.entries(sources).map(([variable, text]) => {
    const [source, source_unit] = text.split(' ');
    return { variable, source, source_unit };
  }) as MappingInput;

/** A file as a page sees it, for the rest of the test. */
export async function openGraphs(content: Uint8Array | ByteSource) {
  const graphs = new FileGraphs(await openForTest(content));
  const found = mappingSearch(graphs, graphs.file.list().entries)(() => true);
  const view = (recipe: Recipe) => {
    const plan = graphs.plan(recipe);
    return {
      plan,
      describe: (units?: Units) => describeGraph(plan, units),
      lines: (index = 0, units?: Units) => (readFrame(plan, index, units) as LinesFrame).lines,
      map: (index = 0, units?: Units) => readFrame(plan, index, units) as MapFrame<Float64Array>,
    };
  };
  const check = (template: string, input: MappingInput) => checkMapping(graphs, templateOf(template), input);
  return {
    graphs,
    found,
    view,
    auto: (template: string) =>
      view({ template, mapping: (found.certain[template] ?? found.guessed[template]).mapping }),
    byHand(template: string, input: MappingInput) {
      const checked = check(template, input);
      if ('problems' in checked) throw new Error(checked.problems.map(({ detail }) => detail).join(' '));
      return view({ template, mapping: checked.mapping });
    },
  };
}

/** Bilinear. */
export function valueAt({ grid: { x, y, values } }: MapFrame<Float64Array>, r: number, z: number) {
  const [i, j] = [x.findLastIndex((own) => own <= r), y.findLastIndex((own) => own <= z)];
  const [s, t] = [(r - x[i]) / (x[i + 1] - x[i]), (z - y[j]) / (y[j + 1] - y[j])];
  const row = (k: number) => values[k * x.length + i] * (1 - s) + values[k * x.length + i + 1] * s;
  return row(j) * (1 - t) + row(j + 1) * t;
}

export function expectClose(actual: ArrayLike<number>, expected: ArrayLike<number>, digits = 9) {
  expect(Array.from(actual)).toEqual(
    Array.from(expected, (value) => (Number.isFinite(value) ? expect.closeTo(value, digits) : value)),
  );
}
