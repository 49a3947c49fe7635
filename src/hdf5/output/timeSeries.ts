import { MILLISECONDS } from './format';
import type { NewFile } from './newFile';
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
  /** Rows in the tile, in the columns, and in the file. */
  private tiled = 0;
  private pending = 0;
  private written = 0;

  /** A row opens with its time in seconds. */
  constructor(
    private readonly file: NewFile,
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
        this.create(signal, values, times, isLast);
      } else {
        this.file.append(`${signal.path}/data`, this.written, values, [this.pending, ...shapeOfRow(signal)]);
        this.file.append(`${signal.path}/dim_0`, this.written, times, [this.pending]);
      }
    });
    this.written += this.pending;
    this.pending = 0;
  }

  private emptyTile(): void {
    this.copyToColumn(0, MILLISECONDS.perSi, this.times);
    this.signals.forEach(({ offset, unit }, i) => this.copyToColumn(offset, unit.perSi, this.columns[i]));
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

  private create(signal: Signal, values: Float64Array, times: Float64Array, isLast: boolean): void {
    const { file, pending, blockRows } = this;
    const { path, axes, unit, longName, name } = signal;
    const add = (
      dataset: string,
      data: Float64Array,
      row: number[],
      labels: Record<string, string>,
    ): void => {
      const chunkRows = Math.max(1, Math.floor(CHUNK_VALUES / (data.length / pending)));
      const chunks = isLast && chunkRows > 1 ? undefined : [Math.min(chunkRows, blockRows), ...row];
      file.addNumbers(`${path}/${dataset}`, data, labels, [pending, ...row], chunks);
    };
    file.addGroup(path);
    axes.forEach((axis, i) =>
      file.addNumbers(`${path}/dim_${i + 1}`, axis.values, { units: axis.units, long_name: axis.longName }),
    );
    add('data', values, shapeOfRow(signal), { units: unit.name, long_name: longName, ...(name && { name }) });
    add('dim_0', times, [], TIME_ATTRIBUTES);
  }
}

function shapeOfRow({ axes }: Signal): number[] {
  return axes.map(({ values }) => values.length);
}

function valuesInRow(signal: Signal): number {
  return shapeOfRow(signal).reduce((product, length) => product * length, 1);
}
