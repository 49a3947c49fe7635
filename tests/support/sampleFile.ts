import { File, ready } from 'h5wasm';

/** The bytes of a new HDF5 file in the format that h5py writes, which `fill` writes. By default it holds one short signal. */
export async function sampleFile(
  fill: (file: File) => unknown = (file) =>
    file.create_dataset({ name: 'ip', data: new Float64Array([0, 1e6, 2e6]) }),
): Promise<Buffer> {
  const { FS } = await ready;
  const file = new File('sample.h5', 'w', { libver: ['earliest', 'latest'] });
  fill(file);
  file.close();
  const bytes = Buffer.from(FS.readFile('sample.h5'));
  FS.unlink('sample.h5');
  return bytes;
}

/** A file of a little over `bytes`, whose content differs for each `seed`. */
export function sampleFileOfSize(bytes: number, seed = 1): Promise<Buffer> {
  const data = Int32Array.from({ length: bytes / 4 }, (_, index) => Math.imul(index + seed, 2654435761));
  return sampleFile((file) => file.create_dataset({ name: 'adc', data }));
}
