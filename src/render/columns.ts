import type { Values } from './description';

interface Column {
  buffer: Float64Array;
  length: number;
}

/** Named, growing arrays, so that a long trace crosses to the renderer once rather than at each redraw. */
export class Columns {
  private readonly columns = new Map<string, Column>();

  /** `rows` lie end to end, each with one value for each name. */
  appendRows(names: readonly string[], rows: Float64Array): void {
    names.forEach((name, index) => {
      const column = this.columns.get(name) ?? { buffer: new Float64Array(0), length: 0 };
      const needed = column.length + rows.length / names.length;
      if (needed > column.buffer.length) {
        const larger = new Float64Array(Math.max(needed, 2 * column.buffer.length));
        larger.set(column.buffer);
        column.buffer = larger;
      }
      for (let i = index; i < rows.length; i += names.length) column.buffer[column.length++] = rows[i];
      this.columns.set(name, column);
    });
  }

  dropWithPrefix(prefix: string): void {
    for (const name of this.columns.keys()) if (name.startsWith(prefix)) this.columns.delete(name);
  }

  /** A column that does not exist, or no longer does, is empty. */
  read(values: Values): ArrayLike<number> {
    if (typeof values !== 'string') return values;
    const column = this.columns.get(values);
    return column ? column.buffer.subarray(0, column.length) : [];
  }
}
