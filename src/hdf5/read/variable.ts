import { DatasetError, type DatasetFacts } from '../../model/files/dataset';
import { typeName } from '../listEntries';
import { findAxes, isTimeName } from './axes';
import type { Context, Variable } from './context';
import { dimensionAxes } from './dimensions';
import { isNumeric, TypeClass, type Column } from './elementTypes';
import { imasLayout } from './layouts/imas';
import type { Layout } from './layouts/layout';
import { matlabLayout } from './layouts/matlab';
import { nexusLayout } from './layouts/nexus';
import { nsfsimLayout } from './layouts/nsfsim';
import { blockColumns, pandasLayout } from './layouts/pandas';
import { statedUnit } from './statedUnit';
import {
  columnReader,
  openStored,
  readTexts,
  tileShape,
  valuesPathOf,
  type StoredDataset,
} from './storedDataset';
import { isMarkedUnsigned, unpacker } from './unpack';

function notNumeric(stored: StoredDataset, { type }: Column): DatasetError {
  const facts = { shape: stored.shape, type: typeName(type) };
  if (stored.metadata.type === TypeClass.string && stored.metadata.total_size === 1) {
    return new DatasetError('not_numeric', 'It is text.', { ...facts, text: readTexts(stored)[0] });
  }
  const content = type.vlen_type ? 'rows of differing lengths' : `values of type ${facts.type}`;
  return new DatasetError('not_numeric', `It holds ${content}, not an array of numbers.`, facts);
}

function samplingOf({ attributes }: StoredDataset): Pick<DatasetFacts, 'sampling'> {
  const step = Number(attributes.text('dt'));
  const start = Number(attributes.text('t0') ?? 0);
  return step > 0 && Number.isFinite(start + step) ? { sampling: { start, step } } : {};
}

function columnVariable(stored: StoredDataset, column: Column): Variable {
  const layout: Layout =
    matlabLayout(stored) ??
    pandasLayout(stored, column) ??
    nsfsimLayout(stored) ??
    imasLayout(stored) ??
    nexusLayout(stored) ??
    {};
  if (!isNumeric(column)) throw notNumeric(stored, column);
  const signed = column.type.signed && !isMarkedUnsigned(stored);
  const readStored = columnReader(stored, column, signed);
  const unpack = unpacker(stored, column.type, layout.markers ?? []);
  const stated = statedUnit(stored, column);
  const unit = layout.noUnits?.includes(stated ?? '') ? null : stated;
  const timeColumn = stored.columns.find((other) => isNumeric(other) && isTimeName(other.name));
  return {
    facts: {
      shape: [...stored.shape, ...column.shape],
      type: typeName(column.type),
      unit,
      ...(timeColumn && timeColumn !== column && { axis_field: timeColumn.name }),
      ...samplingOf(stored),
      ...layout.facts,
      implied_unit: unit === null ? (layout.facts?.implied_unit ?? null) : null,
    },
    tile: tileShape(stored, column),
    chunk: stored.metadata.chunks && [...stored.metadata.chunks, ...column.shape],
    labels: layout.labels,
    axes() {
      const axes = dimensionAxes(stored) ?? layout.axes?.() ?? findAxes(stored);
      return [...axes, ...column.shape.map(() => null)];
    },
    read(box) {
      const block = unpack(readStored(box));
      layout.blankPadding?.(block.values, box);
      return block;
    },
    readAlike: (path, box) => unpack(columnReader({ ...stored, path }, column, signed)(box)),
  };
}

/** One index of a variable's last axis. */
function lastAxisAt(whole: Variable, index: number): Variable {
  const facts = { ...whole.facts, shape: whole.facts.shape.slice(0, -1) };
  delete facts.columns;
  return {
    facts,
    tile: whole.tile.slice(0, -1),
    chunk: whole.chunk && whole.chunk.slice(0, -1),
    axes: () => whole.axes().slice(0, -1),
    read: ({ start, count }) => whole.read({ start: [...start, index], count: [...count, 1] }),
  };
}

function fieldVariable(stored: StoredDataset, field: string | undefined): Variable {
  const named = stored.columns.find(({ name }) => name === (field ?? ''));
  if (named) return columnVariable(stored, named);

  const fields: string[] = [];
  for (const column of stored.columns.filter(isNumeric)) {
    const names = blockColumns(stored, column) ?? [];
    if (field !== undefined && names.includes(field)) {
      return lastAxisAt(columnVariable(stored, column), names.indexOf(field));
    }
    fields.push(...(names.length > 0 ? names : [column.name].filter(Boolean)));
  }
  const facts = { shape: stored.shape, type: typeName(stored.metadata), fields };
  const choice =
    fields.length > 0 ? `Its numeric fields are ${fields.join(', ')}.` : 'It has no numeric fields.';
  if (field === undefined) throw new DatasetError('not_numeric', `It is a table. ${choice}`, facts);
  throw new DatasetError('not_found', `It has no field ${field}. ${choice}`, facts);
}

export function openVariable(context: Context, path: string, field?: string): Variable {
  const stored = openStored(context, path);
  const values = valuesPathOf(context.storage, stored.path);
  if (values) return fieldVariable(values === stored.path ? stored : openStored(context, values), field);
  throw new DatasetError('no_data', 'It is a netCDF dimension without values.', { shape: stored.shape });
}
