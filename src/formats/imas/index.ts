// A discharge as IDSs of the IMAS data dictionary. docs/shots.md lists them.
import { mapValues } from 'es-toolkit';
import type { Machine } from '../../model/machine';
import { VERSION } from '../../model/platform/version';
import type { Equilibrium } from '../../solver/equilibrium';
import { equilibriumIds, vacuumFieldOf } from './equilibrium';
import { machineIdss, type Signals } from './machine';
import { DICTIONARY_VERSION, outlineOf, type Structure } from './tree';

export type { Signals };

/** In SI units and eV, on the root of normalised toroidal flux. */
export type KineticProfiles = Record<
  'rho' | 'density' | 'electronTemperature' | 'ionTemperature' | 'effectiveCharge' | 'currentDensity',
  Float64Array
>;

export interface Shot {
  /** Where it came from. */
  comment: string;
  /** At rising times. */
  equilibria: readonly Equilibrium<ArrayLike<number>>[];
  /** One for each equilibrium. */
  profiles?: readonly KineticProfiles[];
  parts?: { machine: Machine; signals: Signals };
}

const [TIMED, CONSTANT] = [1n, 2n];

export function idssOf(
  { comment, equilibria, profiles, parts }: Shot,
  onSlice?: () => void,
): Record<string, Structure> {
  const [{ limiter }] = equilibria;
  const idss: Record<string, Structure> = {
    equilibrium: equilibriumIds(equilibria, onSlice),
    ...(parts && machineIdss(parts.machine, parts.signals)),
  };
  if (limiter.length > 0)
    idss.wall = { description_2d: [{ limiter: { unit: [{ outline: outlineOf(limiter) }] } }] };
  if (profiles) {
    idss.core_profiles = {
      ...vacuumFieldOf(equilibria),
      profiles_1d: profiles.map((each, i) => ({
        time: equilibria[i].time,
        grid: { rho_tor_norm: each.rho },
        electrons: { density: each.density, temperature: each.electronTemperature },
        t_i_average: each.ionTemperature,
        zeff: each.effectiveCharge,
        j_tor: each.currentDensity,
      })),
    };
  }
  return mapValues(idss, (ids) => ({
    ids_properties: {
      homogeneous_time: ids.time ? TIMED : CONSTANT,
      comment,
      version_put: { data_dictionary: DICTIONARY_VERSION },
    },
    code: { name: 'Separatrix', version: VERSION },
    ...ids,
  }));
}
