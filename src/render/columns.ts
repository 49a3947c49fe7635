import type { Field, PlotDescription, SentPlot, Series, Values } from './description';

export type Numbers = Float32Array | Float64Array;

export interface ReadSeries extends Series {
  x: Numbers;
  y: Numbers;
}

/** A description with its numbers at hand, and without what is hidden. */
export interface ReadPlot extends PlotDescription {
  series: readonly ReadSeries[];
  fields: readonly Field[];
}

const EMPTY = new Float64Array(0);

/** Named arrays, so that a long trace crosses to the renderer once rather than at each redraw. */
export class Columns {
  /** A column is the same object until it grows, so what is known about it can be kept. */
  private readonly columns = new Map<string, Numbers>();

  /** `rows` lie end to end, each with one value for each name. */
  appendRows(names: readonly string[], rows: Float64Array): void {
    names.forEach((name, index) => {
      const before = this.columns.get(name) ?? EMPTY;
      const length = before.length + rows.length / names.length;
      let room = new Float64Array(before.buffer);
      if (length > room.length) {
        room = new Float64Array(Math.max(length, 2 * room.length));
        room.set(before);
      }
      for (let i = index, at = before.length; i < rows.length; i += names.length) room[at++] = rows[i];
      this.columns.set(name, room.subarray(0, length));
    });
  }

  /** Takes a column of `length` values, whole or piece by piece. It must not be read before the last. */
  write(name: string, length: number, offset: number, piece: Numbers): void {
    if (piece.length === length) return void this.columns.set(name, piece);
    if (offset === 0)
      this.columns.set(name, new (piece instanceof Float32Array ? Float32Array : Float64Array)(length));
    this.columns.get(name)?.set(piece, offset);
  }

  /** Removes a column and returns it. */
  take(name: string): Numbers | undefined {
    const column = this.columns.get(name);
    this.columns.delete(name);
    return column;
  }

  dropWithPrefix(prefix: string): void {
    for (const name of this.columns.keys()) if (name.startsWith(prefix)) this.columns.delete(name);
  }

  read({ series, fields = [], hiddenLayers = [], ...rest }: SentPlot): ReadPlot {
    const isShown = ({ layer }: { layer?: string }): boolean =>
      layer === undefined || !hiddenLayers.includes(layer);
    return {
      ...rest,
      series: series
        .filter(isShown)
        .map((each) => ({ ...each, x: this.numbers(each.x), y: this.numbers(each.y) })),
      fields: fields.filter(isShown).map(({ grid, ...field }) => {
        const values = this.numbers(grid.values);
        return {
          ...field,
          grid: { ...grid, values: values instanceof Float32Array ? values : new Float32Array(values) },
        };
      }),
    };
  }

  /** A column that does not exist, or no longer does, is empty. */
  numbers(values: Values): Numbers {
    if (typeof values === 'string') return this.columns.get(values) ?? EMPTY;
    return values instanceof Float32Array || values instanceof Float64Array
      ? values
      : new Float64Array(values);
  }
}
