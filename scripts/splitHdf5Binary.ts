// h5wasm carries its 3.6 MB of WebAssembly as a string in its script, which must be parsed and decoded before
// compiling can begin. As a file of its own it compiles while it downloads, and browsers keep the compiled code.
import { runInNewContext } from 'node:vm';
import type { Plugin } from 'vite';

const LOADER = /h5wasm\/dist\/(esm|node)\/hdf5_util\.js$/;
const [BEFORE_STRING, AFTER_STRING] = ['{return binaryDecode(', ')}function getBinarySync('];
const INSTANTIATE = 'await instantiateAsync(wasmBinary,wasmBinaryFile,info)';

/** Emscripten's own rule: each character is a byte, and one above 255 stands for 0. */
function decode(literal: string): Uint8Array {
  const text: string = runInNewContext(literal);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i) > 255 ? 0 : text.charCodeAt(i);
  return bytes;
}

export function splitHdf5Binary(host: 'browser' | 'node'): Plugin {
  return {
    name: 'split-hdf5-binary',
    apply: 'build',
    enforce: 'pre',
    transform: {
      filter: { id: LOADER },
      handler(code) {
        const [from, to] = [code.indexOf(BEFORE_STRING), code.lastIndexOf(AFTER_STRING)];
        if (from < 0 || to < 0 || !code.includes(INSTANTIATE)) this.error('h5wasm has changed its loader.');
        const source = decode(code.slice(from + BEFORE_STRING.length, to));
        const url = `import.meta.ROLLUP_FILE_URL_${this.emitFile({ type: 'asset', name: 'hdf5.wasm', source })}`;
        const instantiate =
          host === 'browser'
            ? `await WebAssembly.instantiateStreaming(fetch(${url}),info)`
            : `await WebAssembly.instantiate((await import('node:fs')).readFileSync(${url}),info)`;
        const rest = `${code.slice(0, from)}{${code.slice(to + 1)}`;
        return { code: rest.replace(INSTANTIATE, () => instantiate), map: null };
      },
    },
  };
}
