import type { Dataset, File } from 'h5wasm';
import { addDataset, addGroup } from './datasets';
import { MILLISECONDS } from './format';
import type { Signal } from './signals';

/** The first two are NSFsim's. */
const TIME_ATTRIBUTES = { dim_0: 'time', dim_0_units: 'ms', units: MILLISECONDS.name, long_name: 'time' };
/** 16 kB: a reader fetches little besides the frame it wants. A flux map is larger, so each is one chunk. */
const CHUNK_VALUES = 2048;

/**
 * Signals that share a time axis. Each call into HDF5 costs far more than the bytes it writes, and a machine
 * has hundreds of signals, so rows gather in a block and go out a column at a time.
 */
export class TimeSeries {
  private readonly block: Float64Array;
  private readonly column: Float64Array;
  private readonly datasets: { data: Dataset; time: Dataset }[] = [];
  private pending = 0;
  private written = 0;

  /** A row opens with its time in seconds. */
  constructor(
    private readonly file: File,
    private readonly signals: readonly Signal[],
    private readonly rowSize: number,
    private readonly blockRows: number,
  ) {
    this.block = new Float64Array(blockRows * rowSize);
    this.column = new Float64Array(blockRows * Math.max(...signals.map(valuesInRow)));
  }

  /** Room for the next row, to be filled by the caller. */
  nextRow(): Float64Array {
    if (this.pending === this.blockRows) this.write();
    const start = this.pending++ * this.rowSize;
    return this.block.subarray(start, start + this.rowSize);
  }

  /** `isLast` lets a series that fits one block be stored whole, without the cost of an index of chunks. */
  write(isLast = false): void {
    if (this.pending === 0) return;
    const times = this.gather(0, 1, MILLISECONDS.perSi).slice();
    this.signals.forEach((signal, i) => {
      const values = this.gather(signal.offset, valuesInRow(signal), signal.unit.perSi);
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

  private gather(offset: number | null, width: number, factor: number): Float64Array {
    const { block, rowSize, pending } = this;
    const values = this.column.subarray(0, pending * width);
    if (offset === null) return values.fill(0);
    for (let row = 0, to = 0; row < pending; row++) {
      const from = row * rowSize + offset;
      for (let i = 0; i < width; i++) values[to++] = block[from + i] * factor;
    }
    return values;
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
