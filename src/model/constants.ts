/** The permeability of vacuum [H/m]. */
export const MU0 = 4e-7 * Math.PI;
