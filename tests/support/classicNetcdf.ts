// Writes classic netCDF after the "File Format Specifications" of the NetCDF User's Guide.
const TYPES = {
  byte: [1, Int8Array],
  char: [2, Uint8Array],
  short: [3, Int16Array],
  int: [4, Int32Array],
  float: [5, Float32Array],
  double: [6, Float64Array],
} as const;
type Values = [type: keyof typeof TYPES, values: number[] | string];

export interface ClassicFile {
  version?: 1 | 2;
  /** The record dimension is `time`. */
  dimensions: Record<string, number>;
  attributes?: Record<string, Values | string>;
  variables: Record<string, { along: string[]; data: Values; attributes?: ClassicFile['attributes'] }>;
}

function bytesOf([type, values]: Values) {
  if (typeof values === 'string') return Buffer.from(values);
  return Buffer.concat(values.map((value) => Buffer.from(TYPES[type][1].of(value).buffer).reverse()));
}

const int = (value: number) => bytesOf(['int', [value]]);
const padded = (bytes: Buffer) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, 0x7f)]);
const name = (text: string) => [int(Buffer.byteLength(text)), padded(Buffer.from(text))];
const list = (tag: number, items: Buffer[][]) => [
  int(items.length && tag),
  int(items.length),
  ...items.flat(),
];

const attributeList = (attributes: ClassicFile['attributes'] = {}) =>
  list(
    12,
    Object.entries(attributes).map(([key, given]) => {
      const values: Values = typeof given === 'string' ? ['char', given] : given;
      const [[code, { BYTES_PER_ELEMENT }], bytes] = [TYPES[values[0]], bytesOf(values)];
      return [...name(key), int(code), int(bytes.length / BYTES_PER_ELEMENT), padded(bytes)];
    }),
  );

export function classicNetcdf({ version = 1, dimensions, attributes, variables }: ClassicFile) {
  const records = dimensions.time ?? 0;
  const all = Object.entries(variables).map(([key, variable]) => {
    const [bytes, isRecord] = [bytesOf(variable.data), variable.along[0] === 'time'];
    const size = bytes.length / (isRecord ? records : 1);
    return { ...variable, key, isRecord, slab: (i: number) => bytes.subarray(i * size, (i + 1) * size) };
  });
  const [fixed, growing] = [false, true].map((wanted) => all.filter(({ isRecord }) => isRecord === wanted));
  const inOrder = [...fixed, ...growing];
  const header = (start: number) =>
    Buffer.concat([
      Buffer.from(`CDF${String.fromCharCode(version)}`),
      int(records),
      ...list(
        10,
        Object.entries(dimensions).map(([key, length]) => [...name(key), int(key === 'time' ? 0 : length)]),
      ),
      ...attributeList(attributes),
      ...list(
        11,
        all.map((own) => [
          ...name(own.key),
          ...[own.along.length, ...own.along.map((key) => Object.keys(dimensions).indexOf(key))].map(int),
          ...attributeList(own.attributes),
          ...[TYPES[own.data[0]][0], padded(own.slab(0)).length, ...(version === 2 ? [0] : [])].map(int),
          int(
            inOrder
              .slice(0, inOrder.indexOf(own))
              .reduce((at, { slab }) => at + padded(slab(0)).length, start),
          ),
        ]),
      ),
    ]);
  return Buffer.concat([
    header(header(0).length),
    ...fixed.map(({ slab }) => padded(slab(0))),
    ...Array.from({ length: records }, (_, i) =>
      growing.map(({ slab }) => (growing.length > 1 ? padded(slab(i)) : slab(i))),
    ).flat(),
  ]);
}
