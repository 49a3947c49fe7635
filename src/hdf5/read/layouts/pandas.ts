import { DatasetError } from '../../../model/files/dataset';
import { lengthAt } from '../axes';
import { TypeClass, type Column } from '../elementTypes';
import { nameOf, orNothing, parentOf } from '../resolvePath';
import { openStored, readTexts, type StoredDataset } from '../storedDataset';
import type { Layout } from './layout';

const NOT_A_TIME = -(2n ** 63n);

/** Picks the names out of the text of a pickled list of strings. Nothing is unpickled. */
function namesInPickle(pickle: string): string[] {
  return [...pickle.matchAll(/^a?V(.*)$/gm)].map(([, name]) =>
    name.replace(/\\u([\da-f]{4})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16))),
  );
}

function namesOfBlock(stored: StoredDataset, column: Column): string[] {
  if (column.name) return namesInPickle(stored.attributes.text(`${column.name}_kind`) ?? '');
  if (!/block\d+_values$/.test(stored.path)) return [];
  const items = orNothing(() => openStored(stored, stored.path.replace(/values$/, 'items')));
  return items?.metadata.type === TypeClass.string ? readTexts(items) : [];
}

/** pandas keeps the frame's columns of one type together, along the last axis of a block. */
export function blockColumns(stored: StoredDataset, column: Column): string[] | undefined {
  const shape = [...stored.shape, ...column.shape];
  const names = shape.length === 2 ? namesOfBlock(stored, column) : [];
  return names.length === shape[1] ? names : undefined;
}

/** `DataFrame.to_hdf`, in its fixed and its table format. */
export function pandasLayout(stored: StoredDataset, column: Column): Layout | undefined {
  const { storage, path, attributes, shape } = stored;
  const group = parentOf(path);
  if (!storage.attributes(group).names.includes('pandas_type')) return undefined;
  // An empty array is stored as one arbitrary number, with its true shape beside it.
  if (attributes.names.includes('shape')) throw new DatasetError('no_data', 'It is empty.');
  if (column.name && attributes.text(`${column.name}_meta`) === 'category') {
    throw new DatasetError('not_numeric', 'It holds the codes of categories, not their values.');
  }

  const typeNames = column.name ? [`${column.name}_dtype`, `${column.name}_kind`] : ['value_type', 'kind'];
  const time = typeNames
    .map((name) => /^(?:datetime|timedelta)64(?:\[(\w+))?/.exec(attributes.text(name) ?? ''))
    .find(Boolean);
  const index = `${group}/${nameOf(path) === 'values' ? 'index' : 'axis1'}`;
  const hasIndex = (): boolean => path.endsWith('values') && lengthAt(storage, index) === shape[0];
  const columns = blockColumns(stored, column);
  return {
    facts: {
      implied_unit: time ? (time[1] ?? 'ns') : null,
      ...(columns && { columns }),
      ...(column.name && column.name !== 'index' && { axis_field: 'index' }),
    },
    markers: time ? [NOT_A_TIME] : [],
    axes: () => shape.map((_, axis) => (axis === 0 && hasIndex() ? index : null)),
  };
}
