import type { Dataset, File } from 'h5wasm';
import { addDataset, addGroup } from './datasets';
import { MILLISECONDS } from './format';
import type { Signal } from './signals';

/** The first two are NSFsim's. */
const TIME_ATTRIBUTES = { dim_0: 'time', dim_0_units: 'ms', units: MILLISECONDS.name, long_name: 'time' };
/** 16 kB: a reader fetches little besides the frame it wants. A flux map is larger, so each is one chunk. */
const CHUNK_VALUES = 2048;

/** Rows are turned into columns this many numbers at a time, which the processor's cache holds. */
const TILE_VALUES = 16_384;

/**
 * Signals that share a time axis. Each call into HDF5 costs far more than the bytes it writes, and a machine
 * has hundreds of signals, so each gathers a block of rows and goes out whole.
 */
export class TimeSeries {
  private readonly tile: Float64Array;
  private readonly times: Float64Array;
  private readonly columns: Float64Array[];
  private readonly datasets: { data: Dataset; time: Dataset }[] = [];
  /** Rows in the tile, in the columns, and in the file. */
  private tiled = 0;
  private pending = 0;
  private written = 0;

  /** A row opens with its time in seconds. */
  constructor(
    private readonly file: File,
    private readonly signals: readonly Signal[],
    private readonly rowSize: number,
    private readonly blockRows: number,
  ) {
    this.tile = new Float64Array(Math.ceil(TILE_VALUES / rowSize) * rowSize);
    this.times = new Float64Array(blockRows);
    this.columns = signals.map((signal) => new Float64Array(blockRows * valuesInRow(signal)));
  }

  /** Room for the next row, to be filled by the caller. */
  nextRow(): Float64Array {
    if (this.pending + this.tiled === this.blockRows) this.write();
    if (this.tiled * this.rowSize === this.tile.length) this.emptyTile();
    const start = this.tiled++ * this.rowSize;
    return this.tile.subarray(start, start + this.rowSize);
  }

  /** `isLast` lets a series that fits one block be stored whole, without the cost of an index of chunks. */
  write(isLast = false): void {
    this.emptyTile();
    if (this.pending === 0) return;
    const filled = (column: Float64Array): Float64Array =>
      column.subarray(0, (this.pending * column.length) / this.blockRows);
    const times = filled(this.times);
    this.signals.forEach((signal, i) => {
      const values = filled(this.columns[i]);
      if (this.written === 0) {
        this.datasets.push(this.create(signal, values, times, isLast));
      } else {
        this.append(this.datasets[i].data, values, shapeOfRow(signal));
        this.append(this.datasets[i].time, times, []);
      }
    });
    this.written += this.pending;
    this.pending = 0;
  }

  private emptyTile(): void {
    this.copyToColumn(0, MILLISECONDS.perSi, this.times);
    this.signals.forEach(({ offset, unit }, i) => {
      if (offset !== null) this.copyToColumn(offset, unit.perSi, this.columns[i]);
    });
    this.pending += this.tiled;
    this.tiled = 0;
  }

  private copyToColumn(offset: number, factor: number, column: Float64Array): void {
    const { tile, rowSize, tiled } = this;
    const width = (column.length / this.blockRows) | 0;
    for (let row = 0, to = this.pending * width; row < tiled; row++) {
      const from = row * rowSize + offset;
      for (let i = 0; i < width; i++) column[to++] = tile[from + i] * factor;
    }
  }

  private create(
    signal: Signal,
    values: Float64Array,
    times: Float64Array,
    isLast: boolean,
  ): { data: Dataset; time: Dataset } {
    const group = addGroup(this.file, signal.path);
    const add = (
      name: string,
      data: Float64Array,
      row: number[],
      attributes: Record<string, string>,
    ): Dataset => {
      const chunkRows = Math.max(1, Math.floor(CHUNK_VALUES / (data.length / this.pending)));
      const growing = { maxshape: [null, ...row], chunks: [Math.min(chunkRows, this.blockRows), ...row] };
      const isWhole = isLast && chunkRows > 1;
      return addDataset(
        group,
        { name, data, shape: [this.pending, ...row], ...(isWhole ? {} : growing) },
        attributes,
      );
    };
    signal.axes.forEach(({ values: data, units, longName }, i) =>
      addDataset(group, { name: `dim_${i + 1}`, data }, { units, long_name: longName }),
    );
    const { unit, longName, name } = signal;
    return {
      data: add('data', values, shapeOfRow(signal), {
        units: unit.name,
        long_name: longName,
        ...(name && { name }),
      }),
      time: add('dim_0', times, [], TIME_ATTRIBUTES),
    };
  }

  private append(dataset: Dataset, values: Float64Array, row: number[]): void {
    const rows = this.written + this.pending;
    dataset.resize([rows, ...row]);
    dataset.write_slice([[this.written, rows]], values);
  }
}

function shapeOfRow({ axes }: Signal): number[] {
  return axes.map(({ values }) => values.length);
}

function valuesInRow(signal: Signal): number {
  return shapeOfRow(signal).reduce((product, length) => product * length, 1);
}
