// What a source's coordinates seem to be. These only fill in a form, which the user sees before it counts.
import { SAMPLING_SOURCE, sourceName, type SourceDetails } from '../../../model/files/source';
import { conversionFactor } from '../../../model/text/units';

export type Hint = SourceDetails['axes'][number];

const isNamed = (hint: Hint, pattern: RegExp): boolean =>
  hint !== null && pattern.test(sourceName(hint.source));

export const isTime = (hint: Hint): boolean =>
  hint?.unit
    ? conversionFactor(hint.unit, 's') !== undefined
    : hint?.source === SAMPLING_SOURCE || isNamed(hint, /^t(_|$)|time/i);

export const isRadius = (hint: Hint): boolean =>
  isNamed(hint, /^(grid_?)?[rx](_?grid|_c?m)?$|^radius$|dim1$/i);

export const isHeight = (hint: Hint): boolean => isNamed(hint, /^(grid_?)?[zy](_?grid|_c?m)?$|dim2$/i);

/** IMAS gives some profiles against ψ, which must not pass for ρ. */
export const isFlux = (hint: Hint): boolean => isNamed(hint, /^psi/i);
