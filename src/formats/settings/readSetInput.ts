import type { Machine } from '../../model/machine';
import { isJsonObject, unwrapInput } from '../nsfsim/normalise';
import { readInput, type CheckedInput } from '../nsfsim/readInput';
import { withSettings, type Settings } from '.';

/** `readInput` after settings, which may also change the machine. @param steps in place of the input's own */
export function readSetInput(
  raw: unknown,
  given: Machine,
  settings: Settings = {},
  steps?: unknown,
): CheckedInput & { machine: Machine } {
  if (Object.keys(settings).length === 0 || !isJsonObject(raw))
    return { ...readInput(raw, given, { steps }), machine: given };
  const whole = steps === undefined ? raw : { ...unwrapInput(raw), steps };
  const { machine, document } = withSettings({ machine: given, document: whole }, settings);
  return { ...readInput(document, machine), machine };
}
