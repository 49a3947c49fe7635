// Mavrin, Radiat. Eff. Defects Solids 173, 388 (2018), as tabulated in TORAX.
import type { Element } from '../ions';

/** One polynomial in log10(Te/keV), lowest power first, for each stretch between breaks [eV]. */
export interface CoronalFit {
  breaks: readonly number[];
  coefficients: readonly (readonly number[])[];
}

export interface ElementData {
  mass: number;
  charge: CoronalFit;
  /** log10 of the cooling rate [W·m³]. */
  cooling: CoronalFit;
}

// prettier-ignore
export const CORONAL_FITS: Record<Element, ElementData> = {
  He: {
    mass: 4.0026,
    charge: { breaks: [], coefficients: [[2]] },
    cooling: { breaks: [], coefficients: [[-35.551, 0.31469, 0.10156, -0.09373, 0.02502]] },
  },
  Be: {
    mass: 9.0122,
    charge: { breaks: [], coefficients: [[4]] },
    cooling: { breaks: [], coefficients: [[-34.765, 0.03727, 0.38363, -0.21384, 0.04169]] },
  },
  C: {
    mass: 12.011,
    charge: { breaks: [700], coefficients: [[5.8588, -1.7632, -7.3521, -12.217, -7.2007], [6]] },
    cooling: { breaks: [500], coefficients: [[-34.738, -5.0085, -12.788, -16.637, -7.2904], [-34.174, -0.36687, 0.68856, -0.29191, 0.04447]] },
  },
  N: {
    mass: 14.007,
    charge: { breaks: [700], coefficients: [[6.9728, 0.15668, 1.8861, 3.3818, 0], [7]] },
    cooling: { breaks: [500, 2000], coefficients: [[-34.065, -2.3614, -6.0605, -11.57, -6.9621], [-33.899, -0.59668, 0.76272, -0.1716, 0.05877], [-33.913, -0.52628, 0.70047, -0.2279, 0.02835]] },
  },
  O: {
    mass: 15.999,
    charge: { breaks: [300, 1500], coefficients: [[4.0451, -22.093, -38.664, -18.56, 0], [7.9878, 0.08018, -0.03705, -0.46261, -4.3092], [8]] },
    cooling: { breaks: [300], coefficients: [[-37.257, -15.635, -17.141, -5.3765, 0], [-33.64, -0.76211, 0.79655, -0.2085, 0.01436]] },
  },
  Ne: {
    mass: 20.18,
    charge: { breaks: [500, 2000], coefficients: [[8.9737, -13.242, -53.631, -64.696, -25.303], [9.9532, 0.21413, -0.80723, 3.6868, -7.0678], [10]] },
    cooling: { breaks: [700, 5000], coefficients: [[-33.132, 1.7309, 15.23, 28.939, 15.648], [-33.29, -0.8775, 0.86842, -0.39544, 0.17244], [-33.41, -0.45345, 0.29731, 0.04396, -0.02693]] },
  },
  Ar: {
    mass: 39.95,
    charge: { breaks: [600, 3000], coefficients: [[13.171, -20.781, -43.776, -11.595, 6.8717], [15.986, 1.1413, 2.5023, 1.8455, -0.04883], [14.948, 7.9986, -8.0048, 3.5667, -0.59213]] },
    cooling: { breaks: [600, 3000], coefficients: [[-32.155, 6.5221, 30.769, 39.161, 15.353], [-32.53, 0.5449, 1.5389, -7.6887, 4.9806], [-31.853, -1.6674, 0.61339, 0.1748, -0.08226]] },
  },
  W: {
    mass: 183.84,
    charge: { breaks: [1500, 4000], coefficients: [[26.703, 16.518, 21.027, 34.582, 16.823], [36.902, -79.611, 255.32, -10.577, -258.87], [63.795, -100.11, 159.85, -84.207, 15.119]] },
    cooling: { breaks: [1500, 4000], coefficients: [[-30.374, 0.38304, -0.95126, -1.0311, -0.10103], [-30.238, -2.9208, 22.824, -63.303, 51.849], [-32.153, 5.2499, -6.274, 2.6627, -0.36759]] },
  },
};
