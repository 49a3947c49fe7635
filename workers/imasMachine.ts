// Apart from the shot worker, since it loads the HDF5 library.
import { FileGraphs } from '../src/graphs/read/fileGraphs';
import { imasMachine } from '../src/graphs/read/imasMachine';
import { rangeSource } from '../src/graphs/read/rangeSource';
import { NO_SURVEYS } from '../src/model/files/surveys';
import { httpPlugins } from './httpBytes';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

export async function machineOfFile(file: File): Promise<ReturnType<typeof imasMachine>> {
  const source = rangeSource(
    file.size,
    (start, end) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(start, end))),
  );
  return imasMachine(
    await FileGraphs.open(source, httpPlugins, () => NO_SURVEYS),
    file.name.replace(/\.\w+$/, ''),
  );
}
