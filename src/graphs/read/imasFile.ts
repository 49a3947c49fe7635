// The nodes of an OMAS or IMAS file, for what reads it whole and not as graphs.
import { isIdsName } from '../../hdf5/read/layouts/imasDictionary';
import { withoutOccurrence } from '../../hdf5/read/layouts/imasPlace';
import { nameOf, parentOf } from '../../hdf5/read/resolvePath';
import type { Point } from '../../model/geometry/curves';
import type { LinesFrame } from '../data';
import { firstFitting } from './autoMap/autoMap';
import { imasCandidates } from './autoMap/imas';
import { imasFinder, type ImasFinder } from './autoMap/imasPaths';
import { templateOf, type FileGraphs } from './fileGraphs';
import type { Plan } from './plan';
import { readFrame } from './readFrame';

/** An IDS lies at the root, or in a group or two for its shot and run. */
const MAX_IDS_DEPTH = 3;

export interface ImasFile {
  find: ImasFinder;
  planOf(template: string): Plan | undefined;
  /** Empty without a `wall`. */
  limiter(): Point[];
}

/** Undefined for any other file. */
export function openImas(graphs: FileGraphs): ImasFile | undefined {
  const { file } = graphs;
  const { entries } = file.list(undefined, (names, group) => {
    // Only netCDF's occurrences are looked for in an IDS: OMAS's slices lie all over the file.
    if (isIdsName(withoutOccurrence(nameOf(group)))) return names.filter((name) => /^\d+$/.test(name));
    return group.split('/').length > MAX_IDS_DEPTH || isIdsName(nameOf(parentOf(group))) ? [] : names;
  });
  const find = imasFinder(file, entries);
  if (!find) return undefined;
  const planOf = (template: string): Plan | undefined => {
    const checked = firstFitting(graphs, templateOf(template), imasCandidates(file, find));
    return checked && graphs.plan({ template, mapping: checked.mapping });
  };
  function limiter(): Point[] {
    const wall = planOf('TCL');
    const [outline] = wall ? (readFrame(wall, 0) as LinesFrame).lines : [];
    return Array.from(outline?.x ?? [], (r, i): Point => [r, outline.y[i]]).filter(([r]) => !Number.isNaN(r));
  }
  return { find, planOf, limiter };
}
