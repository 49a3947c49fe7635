import { resultsJson } from '../model/text/json';
import type { LinearModel } from '../solver/linearModel';
import { writeMatFile } from './matFile';

const FORMAT = { format: 'separatrix-linear-model', format_version: 1 };

export function linearModelFile(model: LinearModel, kind: 'json' | 'mat'): Uint8Array<ArrayBuffer> {
  const content = { ...FORMAT, ...model };
  return kind === 'mat' ? writeMatFile(content) : new TextEncoder().encode(resultsJson(content));
}
