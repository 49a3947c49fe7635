import { OVERLOAD_OPENINGS } from '../../src/solver/overloads';

export const butSaturation = (warnings: readonly string[]) =>
  warnings.filter((warning) => !warning.startsWith(OVERLOAD_OPENINGS.saturation));
