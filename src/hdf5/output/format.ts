// Names and units that the writer and the readers of an output file share. See docs/output-file.md.
import type { FluxTables } from '../../solver/equilibrium';

export const FORMAT = 'separatrix-output';
/** Rises when a reader of the earlier format would misread the file. Additions leave it alone. */
export const FORMAT_VERSION = 1;

export const INPUT_GROUP = '/NSFS/INPUT';
export const OUTPUT_GROUP = '/NSFS/OUTPUT';
/** What NSFsim's layout has no place for. */
export const RUN_GROUP = '/SEPARATRIX';

/** A unit of the file, with the factor that takes an SI value to it. */
export interface Unit {
  name: string;
  perSi: number;
}

export const si = (name: string): Unit => ({ name, perSi: 1 });
export const MILLISECONDS: Unit = { name: 'ms', perSi: 1e3 };
export const FLUX: Unit = { name: '1e-5 Wb/rad', perSi: 1e5 };
/** Where NSFsim's unit is not SI's. */
const NSFSIM_UNITS: Record<string, Unit> = {
  'Wb/rad': FLUX,
  'm^-3': { name: '1e19 m^-3', perSi: 1e-19 },
  'A/m^2': { name: 'kA/cm^2', perSi: 1e-7 },
};

export const fileUnit = (unit: string): Unit => NSFSIM_UNITS[unit] ?? si(unit);

export const SIGN_CONVENTION =
  '(R, phi, Z) is right-handed; positive ip and b_tor point along phi, anticlockwise seen from above. ' +
  'BZ = (1/R) dpsi/dR and BR = -(1/R) dpsi/dZ with psi per radian, so psi is greatest on the axis for ip > 0. ' +
  'This is COCOS 7, except that q is stored as its magnitude.';

/** The flux functions stored with each map: signal name, meaning and SI unit. */
export const TABLE_SIGNALS = {
  pprime: ['EQ_PPRIME', "pressure gradient p'", 'Pa/(Wb/rad)'],
  ffprime: ['EQ_FFPRIME', "FF'", '(T m)^2/(Wb/rad)'],
  pressure: ['EQ_PRESSURE', 'pressure', 'Pa'],
  f: ['EQ_F', 'F = R Bphi', 'T m'],
  q: ['EQ_Q', 'safety factor', '1'],
} as const satisfies Record<keyof FluxTables, string[]>;
