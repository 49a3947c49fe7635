// For Node.
import { readFileSync, statSync } from 'node:fs';
import { QLKNN_FILE, weightsAsText } from '../solver/qlknn';

/** QLKNN's weights from a path, by default the one that `QLKNN_FILE` names. Nothing if there is none. */
export function readWeights(path = process.env.QLKNN_FILE): string | undefined {
  if (!path) return undefined;
  // Any other size is refused unread.
  return weightsAsText(statSync(path).size === QLKNN_FILE.bytes ? readFileSync(path) : new Uint8Array());
}
