// The weights of QLKNN_7_11 are Google's, under CC BY 4.0, and are not part of Separatrix. Whoever runs the model
// gives the published file to each thread that solves.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { InputError } from '../model/text/problems';

export const QLKNN_FILE = {
  name: 'qlknn_7_11.qlknn',
  bytes: 296_958,
  sha256: '937025d681f2403c213fb88daf3ceec1ff244a39ad5c6a16eb7220ed9a871663',
  url: 'https://github.com/google-deepmind/fusion_surrogates/tree/d28faa26',
} as const;

const [INPUTS, HIDDEN, TARGETS] = [10, 133, 8];
/** Where that file keeps its little-endian singles. A kernel is indexed [input][output]. */
const LAYERS = [
  { inputs: INPUTS, outputs: HIDDEN, bias: 1299, kernel: 1859 },
  { inputs: HIDDEN, outputs: HIDDEN, bias: 7213, kernel: 7778 },
  { inputs: HIDDEN, outputs: HIDDEN, bias: 78_568, kernel: 79_133 },
  { inputs: HIDDEN, outputs: HIDDEN, bias: 149_923, kernel: 150_488 },
  { inputs: HIDDEN, outputs: HIDDEN, bias: 221_278, kernel: 221_843 },
  { inputs: HIDDEN, outputs: TARGETS, bias: 292_630, kernel: 292_690 },
];

export interface Network {
  layers: { bias: number[]; kernel: number[] }[];
  inputLowest: number[];
  inputHighest: number[];
  inputMean: number[];
  inputSpread: number[];
  targetMean: number[];
  targetSpread: number[];
}

const WHERE = `Get ${QLKNN_FILE.name} from ${QLKNN_FILE.url}`;

let given: Network | undefined;

export const MISSING_WEIGHTS = `The qlknn model needs its weights, which Separatrix does not ship. ${WHERE}. Then choose it under Models in the editor, or give its path by --qlknn or QLKNN_FILE.`;

function check(bytes: Uint8Array): void {
  if (bytes.length === QLKNN_FILE.bytes && bytesToHex(sha256(bytes)) === QLKNN_FILE.sha256) return;
  throw new InputError([
    { path: '', message: `This is not the published file of QLKNN's weights. ${WHERE}.` },
  ]);
}

/** The file in base 64, in which it travels with a run. Throws an `InputError` unless it is the published one. */
export function weightsAsText(bytes: Uint8Array): string {
  check(bytes);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/** From now on, runs in this thread can use the model. @param file its bytes, or those in base 64 */
export function provideWeights(file: Uint8Array | string | undefined): void {
  if (file === undefined) return;
  const bytes =
    typeof file === 'string' ? Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)) : file;
  check(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const singles = (offset: number, length: number): number[] =>
    Array.from({ length }, (_, i) => view.getFloat32(offset + 4 * i, true));
  given ??= {
    layers: LAYERS.map(({ inputs, outputs, bias, kernel }) => ({
      bias: singles(bias, outputs),
      kernel: singles(kernel, inputs * outputs),
    })),
    inputHighest: singles(790, INPUTS),
    inputMean: singles(857, INPUTS),
    inputLowest: singles(923, INPUTS),
    inputSpread: singles(992, INPUTS),
    targetMean: singles(1060, TARGETS),
    targetSpread: singles(1122, TARGETS),
  };
}

export function network(): Network {
  if (given) return given;
  throw new InputError([{ path: '', message: MISSING_WEIGHTS }]);
}
