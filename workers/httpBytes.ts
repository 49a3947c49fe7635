// Browser workers only. The HDF5 library cannot wait for a promise, so these requests are synchronous.
import { FetchError, GraphError } from '../src/graphs/data';
import { MAX_RANGE_BYTES, type FetchRange } from '../src/graphs/read/rangeSource';
import type { PluginSource } from '../src/hdf5/openDataFile';
import { NO_SURVEYS, type SurveySource } from '../src/model/files/surveys';

const TIMEOUT_MS = 120_000;

const PLUGIN_URLS = import.meta.glob<string>(
  ['../node_modules/h5wasm-plugins/plugins/*.so', '!**/libH5Z{jpeg,zfp}.so'],
  { query: '?url&no-inline', import: 'default', eager: true, exhaustive: true },
);

function get(url: string, range?: string): { status: number; bytes: Uint8Array } {
  const request = new XMLHttpRequest();
  request.open('GET', url, false);
  request.responseType = 'arraybuffer';
  request.timeout = TIMEOUT_MS;
  if (range) request.setRequestHeader('range', range);
  try {
    request.send();
  } catch {
    throw new FetchError('The server cannot be reached. Check your connection and try again.');
  }
  if (request.status >= 500 || request.status === 429) {
    throw new FetchError(`The server answered with status ${request.status}.`);
  }
  return { status: request.status, bytes: new Uint8Array(request.response) };
}

export function httpRanges(url: string): FetchRange {
  return (start, end) => {
    const { status, bytes } = get(url, `bytes=${start}-${end - 1}`);
    if (status >= 400) throw new GraphError('The file has been deleted, or you may no longer read it.');
    if (bytes.length === end - start) return bytes;
    if (status === 206) throw new FetchError('The connection broke off.');
    throw new GraphError('A proxy in front of the server does not pass on Range requests.');
  };
}

/** `url` is the file's download. Without a survey the reader makes its own, which is quick in a file that comes whole. */
export function httpSurveys(url: string, size: number): SurveySource {
  return (path) => {
    if (size <= MAX_RANGE_BYTES) return NO_SURVEYS;
    const { status, bytes } = get(
      url.replace(/download\/$/, `surveys/?${new URLSearchParams(path && { path })}`),
    );
    return status === 200 ? JSON.parse(new TextDecoder().decode(bytes)) : NO_SURVEYS;
  };
}

export const httpPlugins: PluginSource = (fileName) => {
  const [, url] = Object.entries(PLUGIN_URLS).find(([path]) => path.endsWith(`/${fileName}`))!;
  const { status, bytes } = get(url);
  if (status !== 200) throw new GraphError('The app has been updated. Reload the page.');
  return bytes;
};
