import { formatGeqdsk } from '../../formats/geqdsk/geqdsk';
import type { ByteSource } from '../byteSource';
import { withUpload } from '../openUpload';
import { readEquilibrium, type StoredEquilibrium } from './readEquilibrium';

export interface GeqdskExport extends Pick<StoredEquilibrium, 'stored'> {
  text: string;
  /** Of the exported equilibrium [s]. */
  time: number;
}

/** The G-EQDSK file of an output file's stored equilibrium nearest a time [s]. */
export async function exportGeqdsk(source: ByteSource, time: number): Promise<GeqdskExport> {
  try {
    const { equilibrium, twin, stored } = await withUpload(source, ({ file }) => readEquilibrium(file, time));
    return { text: formatGeqdsk(equilibrium, twin), time: equilibrium.time, stored };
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
