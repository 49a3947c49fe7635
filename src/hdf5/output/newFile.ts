import type { File } from 'h5wasm';
import type { Library } from '../openUpload';

type Layout = Parameters<Library['create_dataset']>[3];
type Attributes = Record<string, string>;

/** HDF5's numbers for its classes of types, and for an axis without a limit. */
const [INTEGER, FLOAT, STRING] = [0, 1, 3];
const UNLIMITED = 2n ** 64n - 1n;

/** With `chunks`, the first axis can grow. */
function layoutOf(type: number, shape: readonly number[], chunks?: readonly number[]): Layout {
  const sizes = shape.map(BigInt);
  const layout = {
    type,
    size: type === STRING ? 4 : 8,
    vlen: type === STRING,
    signed: false,
    littleEndian: true,
    total_size: shape.reduce((product, length) => product * length, 1),
    shape: sizes,
    maxshape: chunks ? [UNLIMITED, ...sizes.slice(1)] : sizes,
    chunks: chunks?.map(BigInt),
  };
  return layout;
}

const ONE_TEXT = layoutOf(STRING, []);

/**
 * An HDF5 file that is being written, by absolute paths. It calls h5wasm's module directly: its classes guess each
 * value's type and look up what they have just made, which took a third of the time of a file's 3,000 objects.
 */
export class NewFile {
  constructor(
    private readonly library: Library,
    /** For its own attributes, and for flushing and closing. */
    readonly root: File,
  ) {}

  addGroup(path: string): void {
    this.library.create_group(this.root.file_id, path, false);
  }

  addNumbers(
    path: string,
    values: Float64Array | BigUint64Array | Int32Array,
    attributes: Attributes,
    shape: readonly number[] = [values.length],
    chunks?: readonly number[],
  ): void {
    const layout = {
      ...layoutOf(values instanceof Float64Array ? FLOAT : INTEGER, shape, chunks),
      size: values.BYTES_PER_ELEMENT,
      signed: values instanceof Int32Array,
    };
    this.inHeap(values, (address) => this.library.create_dataset(this.root.file_id, path, address, layout));
    this.label(path, attributes);
  }

  addText(path: string, text: string | string[], attributes: Attributes, shape?: readonly number[]): void {
    const layout = Array.isArray(text) ? layoutOf(STRING, shape ?? [text.length]) : ONE_TEXT;
    this.library.create_vlen_str_dataset(this.root.file_id, path, [text].flat(), layout);
    this.label(path, attributes);
  }

  /** One empty character, which only carries a name and attributes. */
  addMarker(path: string, attributes: Attributes): void {
    this.inHeap(new Uint8Array(1), (address) =>
      this.library.create_dataset(this.root.file_id, path, address, { ...ONE_TEXT, size: 1, vlen: false }),
    );
    this.label(path, attributes);
  }

  /** Adds `values`, of this shape, to a dataset that has `rows` rows so far. */
  append(path: string, rows: number, values: Float64Array, shape: readonly number[]): void {
    const { library, root } = this;
    const count = shape.map(BigInt);
    const offset = count.map((_, axis) => BigInt(axis === 0 ? rows : 0));
    const strides = count.map(() => 1n);
    library.resize_dataset(root.file_id, path, count.with(0, offset[0] + count[0]));
    this.inHeap(values, (at) => library.set_dataset_data(root.file_id, path, count, offset, strides, at));
  }

  private label(path: string, attributes: Attributes): void {
    for (const [name, text] of Object.entries(attributes))
      this.library.create_vlen_str_attribute(this.root.file_id, path, name, [text], ONE_TEXT);
  }

  private inHeap({ buffer, byteOffset, byteLength }: ArrayBufferView, use: (address: bigint) => void): void {
    const address = this.library._malloc(byteLength);
    if (address === 0) throw new Error('There is not enough memory to write the file.');
    try {
      this.library.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
      use(BigInt(address));
    } finally {
      this.library._free(address);
    }
  }
}
