// MATLAB's level 5 file, which Octave and SciPy read too. MathWorks describes it in "MAT-File Format".

export type MatValue = number | null | string | readonly MatValue[] | { readonly [name: string]: MatValue };

const TYPE = { int8: 1, int32: 5, uint32: 6, double: 9, matrix: 14, utf16: 17 };
const CLASS = { cell: 1, struct: 2, char: 4, double: 6 };
const FIELD_NAME_BYTES = 32;
const HEADER = {
  text: 'MATLAB 5.0 MAT-file, written by Separatrix',
  textBytes: 116,
  end: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 73, 77],
};

const ascii = (text: string): Uint8Array => new TextEncoder().encode(text);

function joined(parts: readonly ArrayBufferView[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { byteLength }) => sum + byteLength, 0));
  parts.reduce((offset, { buffer, byteOffset, byteLength }) => {
    whole.set(new Uint8Array(buffer, byteOffset, byteLength), offset);
    return offset + byteLength;
  }, 0);
  return whole;
}

const element = (type: number, data: ArrayBufferView): Uint8Array =>
  joined([Uint32Array.of(type, data.byteLength), data, new Uint8Array(-data.byteLength & 7)]);

function content(value: MatValue): [kind: number, rows: number, columns: number, parts: Uint8Array[]] {
  if (typeof value === 'string') {
    const units = Uint16Array.from(value.split(''), (unit) => unit.charCodeAt(0));
    return [CLASS.char, 1, units.length, [element(TYPE.utf16, units)]];
  }
  if (value === null || typeof value === 'number') return content([value]);
  if (!Array.isArray(value)) {
    const fields = Object.entries(value);
    const names = ascii(fields.map(([name]) => name.padEnd(FIELD_NAME_BYTES, '\0')).join(''));
    // The names' length must be in the short form of an element.
    const length = joined([Uint16Array.of(TYPE.int32, 4), Int32Array.of(FIELD_NAME_BYTES)]);
    return [
      CLASS.struct,
      1,
      1,
      [length, element(TYPE.int8, names), ...fields.map(([, field]) => array('', field))],
    ];
  }
  if (typeof value[0] === 'string')
    return [CLASS.cell, value.length, 1, value.map((item) => array('', item))];
  const rows: (number | null)[][] = value.map((row) => (Array.isArray(row) ? row : [row]));
  const byColumn = (rows[0] ?? []).flatMap((_, column) => rows.map((row) => row[column] ?? NaN));
  return [
    CLASS.double,
    rows.length,
    rows[0]?.length ?? 0,
    [element(TYPE.double, Float64Array.from(byColumn))],
  ];
}

function array(name: string, value: MatValue): Uint8Array {
  const [kind, rows, columns, parts] = content(value);
  const heading = [
    element(TYPE.uint32, Uint32Array.of(kind, 0)),
    element(TYPE.int32, Int32Array.of(rows, columns)),
    element(TYPE.int8, ascii(name)),
  ];
  return element(TYPE.matrix, joined([...heading, ...parts]));
}

/** A list of numbers becomes a column, a list of rows a matrix, a list of texts a cell array, and null NaN. */
export function writeMatFile(variables: Record<string, MatValue>): Uint8Array<ArrayBuffer> {
  const header = [ascii(HEADER.text.padEnd(HEADER.textBytes)), Uint8Array.from(HEADER.end)];
  return joined([...header, ...Object.entries(variables).map(([name, value]) => array(name, value))]);
}
