// An output file in other codes' formats.
import type { File } from 'h5wasm';
import { formatGeqdsk } from '../../formats/geqdsk/geqdsk';
import type { ByteSource } from '../byteSource';
import { withUpload } from '../openUpload';
import { imasBytes, type ImasForm } from './imas';
import { readEquilibrium, storedEquilibria, type StoredEquilibrium } from './readEquilibrium';
import { readShot } from './readShot';

export interface GeqdskExport {
  text: string;
  /** Of the exported equilibrium [s]. */
  time: number;
}

async function fromOutput<Result>(source: ByteSource, read: (file: File) => Result): Promise<Result> {
  try {
    return await withUpload(source, ({ file }) => read(file));
  } catch (error) {
    // The library's own errors are a dump of its call stack.
    const report = String(error);
    if (!report.includes('HDF5-DIAG')) throw error;
    const problem = report.includes('file signature not found')
      ? 'It is not an HDF5 file.'
      : 'It is damaged or cut short.';
    throw new Error(problem, { cause: error });
  }
}

/** Of the stored equilibrium nearest a time [s]. */
export async function exportGeqdsk(
  source: ByteSource,
  time: number,
  cocos?: number,
): Promise<GeqdskExport & Pick<StoredEquilibrium, 'stored'>> {
  const { equilibrium, twin, stored } = await fromOutput(source, (file) => readEquilibrium(file, time));
  return { text: formatGeqdsk(equilibrium, twin, cocos), time: equilibrium.time, stored };
}

/** The text of each stored equilibrium, by a name that keeps their order. */
export function exportGeqdskSeries(
  source: ByteSource,
  cocos: number,
  onSlice?: () => void,
): Promise<[name: string, text: string][]> {
  return fromOutput(source, (file) => {
    const { times, at, twin } = storedEquilibria(file);
    return times.map((_, map) => {
      onSlice?.();
      return [`${String(map).padStart(5, '0')}.geqdsk`, formatGeqdsk(at(map), twin, cocos)];
    });
  });
}

/** @param onSlice is called for each equilibrium */
export async function exportImas(
  source: ByteSource,
  form: ImasForm,
  onSlice?: () => void,
): Promise<Uint8Array<ArrayBuffer>> {
  return imasBytes(await fromOutput(source, readShot), form, onSlice);
}
