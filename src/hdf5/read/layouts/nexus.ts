// NeXus's NXdata: the group's `axes` names a coordinate for each axis of its signals, with "." for none. A coordinate
// of one value more holds the edges of intervals.
import { lengthAt } from '../axes';
import type { StoredDataset } from '../storedDataset';
import type { Layout } from './layout';

export function nexusLayout({ storage, group, name, shape, attributes }: StoredDataset): Layout | undefined {
  const ofGroup = storage.attributes(group);
  if (ofGroup.text('NX_class') !== 'NXdata') return undefined;
  // Older files name the axes on the signal, in one text.
  const names = (attributes.names.includes('axes') ? attributes : ofGroup)
    .values('axes')
    .flatMap((value) => String(value).split(/[,:]/))
    .map((own) => own.trim());
  if (names.length === 0 || names.includes(name)) return undefined;

  const indexOf = (own: string, position: number): number => {
    const indices = ofGroup.values(`${own}_indices`);
    return indices.length === 1 ? Number(indices[0]) : names.length === shape.length ? position : -1;
  };
  const found = shape.map((length, axis) => {
    const own = names.find((each, position) => each !== '.' && indexOf(each, position) === axis);
    const surplus = own === undefined ? NaN : (lengthAt(storage, `${group}/${own}`) ?? NaN) - length;
    return { path: surplus === 0 || surplus === 1 ? `${group}/${own}` : null, isEdges: surplus === 1 };
  });
  if (found.every(({ path }) => path === null)) return undefined;
  const edgeAxes = found.flatMap(({ isEdges }, axis) => (isEdges ? [axis] : []));
  return {
    facts: edgeAxes.length > 0 ? { edge_axes: edgeAxes } : {},
    axes: () => found.map(({ path }) => path),
  };
}
