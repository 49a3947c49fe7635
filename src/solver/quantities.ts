// The one table of what a step reports. The output file, `out_params`, the library, the preview, the Graphs catalogue
// and the linear model all list their quantities from here. A row's key is its slot, by which wasm/plasma/report writes it.

export type QuantityGroup =
  'Global' | 'Shape' | 'Energy' | 'Pedestal' | 'Density' | 'Flux' | 'Solver' | 'Profiles';

export interface Quantity<Name extends string = string> {
  /** In `out_params`, and in capitals in the output file. Once released, it never changes. */
  name: Name;
  /** SI, with temperatures in eV. A pure number has "1". */
  unit: string;
  group: QuantityGroup;
  /** For a plot's heading, and for its axis. */
  title: string;
  symbol: string;
  meaning: string;
  /** It is NaN where it does not exist. */
  mayBeAbsent?: true;
  /** It is a rate, a count or a measure taken now and then, so the linear model cannot give it. */
  isNoState?: true;
}

type Traits = Pick<Quantity, 'mayBeAbsent' | 'isNoState'>;
const ABSENT: Traits = { mayBeAbsent: true };
const NO_STATE: Traits = { isNoState: true };
const H_MODE_ONLY: Traits = { ...ABSENT, ...NO_STATE };

const inGroup =
  (group: QuantityGroup) =>
  <Name extends string>(
    name: Name,
    unit: string,
    title: string,
    symbol: string,
    meaning: string,
    traits: Traits = {},
  ): Quantity<Name> => ({ name, unit, group, title, symbol, meaning, ...traits });
const global = inGroup('Global');
const shape = inGroup('Shape');
const energy = inGroup('Energy');
const pedestal = inGroup('Pedestal');
const density = inGroup('Density');
const flux = inGroup('Flux');
const solver = inGroup('Solver');
const profile = inGroup('Profiles');

/** One number a step. Time comes first. */
// prettier-ignore
export const SCALARS = {
  time: global('time', 's', 'Time', 't', 'time', NO_STATE),
  ip: global('ip', 'A', 'Plasma current', 'Ip', 'plasma current'),
  loopVoltage: global('vloop', 'V', 'Loop voltage', 'Vloop', 'resistive loop voltage'),
  plasmaResistance: global('plasma_resistance', 'Ohm', 'Plasma resistance', 'Resistance', 'plasma resistance'),
  poloidalBeta: global('betap', '1', 'Poloidal beta', 'βp', 'poloidal beta'),
  internalInductance: global('li', '1', 'Internal inductance', 'li', 'internal inductance li(3)'),
  q0: global('q0', '1', 'Safety factor on the axis', 'q0', 'safety factor on the axis'),
  q95: global('q95', '1', 'Safety factor q95', 'q95', 'safety factor at 95 % of the poloidal flux'),
  normalisedBeta: global('betan', '1', 'Normalised beta', 'βN', 'normalised beta, in % m T/MA, from the thermal and fast ions\' energy and the vacuum field at RGEO'),
  toroidalField: global('btor', 'T', 'Toroidal field', 'Bt', 'vacuum toroidal field at the radius center'),
  ohmicCurrent: global('ip_ohmic', 'A', 'Ohmic current', 'IΩ', 'inductively driven current, from its profile'),
  bootstrapCurrent: global('ip_bootstrap', 'A', 'Bootstrap current', 'Ibs', 'bootstrap current'),
  drivenCurrent: global('ip_driven', 'A', 'Driven current', 'Icd', 'externally driven current'),

  elongation: shape('kappa', '1', 'Elongation', 'κ', 'elongation'),
  triangularity: shape('tri', '1', 'Triangularity', 'δ', 'mean triangularity'),
  diverted: shape('is_diverted', '1', 'Diverted or limited', 'Diverted', '1 if an X-point sets the boundary', NO_STATE),
  axisR: shape('rmaxis', 'm', 'Magnetic axis: R', 'R', 'radius of the magnetic axis'),
  axisZ: shape('zmaxis', 'm', 'Magnetic axis: Z', 'Z', 'height of the magnetic axis'),
  growthRate: shape('gamma', '1/s', 'Growth rate', 'γ', 'vertical growth rate without feedback', NO_STATE),
  geometricR: shape('rgeo', 'm', 'Major radius', 'R', 'geometric major radius'),
  minorRadius: shape('aminor', 'm', 'Minor radius', 'a', 'minor radius'),
  upperTriangularity: shape('tri_upper', '1', 'Upper triangularity', 'δ', 'upper triangularity'),
  lowerTriangularity: shape('tri_lower', '1', 'Lower triangularity', 'δ', 'lower triangularity'),
  volume: shape('volume', 'm^3', 'Volume', 'V', 'plasma volume'),
  xPoint1R: shape('rxpt1', 'm', 'X-point 1: R', 'R', 'radius of the X-point or limiter contact that sets the boundary'),
  xPoint1Z: shape('zxpt1', 'm', 'X-point 1: Z', 'Z', 'height of the X-point or limiter contact that sets the boundary'),
  xPoint2R: shape('rxpt2', 'm', 'X-point 2: R', 'R', 'radius of the next X-point inside the limiter', ABSENT),
  xPoint2Z: shape('zxpt2', 'm', 'X-point 2: Z', 'Z', 'height of the next X-point inside the limiter', ABSENT),
  innerStrikeR: shape('rstrike_in', 'm', 'Inner strike point: R', 'R', 'radius at which the inner leg of X-point 1 meets the limiter', ABSENT),
  innerStrikeZ: shape('zstrike_in', 'm', 'Inner strike point: Z', 'Z', 'height at which the inner leg of X-point 1 meets the limiter', ABSENT),
  outerStrikeR: shape('rstrike_out', 'm', 'Outer strike point: R', 'R', 'radius at which the outer leg of X-point 1 meets the limiter', ABSENT),
  outerStrikeZ: shape('zstrike_out', 'm', 'Outer strike point: Z', 'Z', 'height at which the outer leg of X-point 1 meets the limiter', ABSENT),
  nullBalance: shape('drsep', 'm', 'Balance of the X-points', 'dRsep', "outboard distance between the upper and lower X-points' surfaces, positive for an upper null", ABSENT),

  storedEnergy: energy('stored_energy', 'J', 'Stored energy', 'W', 'thermal energy'),
  fastEnergy: energy('fast_energy', 'J', 'Energy of fast ions', 'W', 'energy of beam ions and alphas that have yet to slow down'),
  heatingPower: energy('power_heating', 'W', 'Heating power', 'P', 'external heating'),
  ohmicPower: energy('power_ohmic', 'W', 'Ohmic power', 'P', 'ohmic heating'),
  alphaPower: energy('power_alpha', 'W', 'Alpha power', 'P', 'heating by the alphas of fusion'),
  radiatedPower: energy('power_radiated', 'W', 'Radiated power', 'P', 'radiated power'),
  edgePower: energy('power_edge', 'W', 'Power across the edge', 'P', 'heat flow across the edge', NO_STATE),
  energyRate: energy('power_stored', 'W', 'Change of the stored energy', 'dW/dt', "rate of change of the thermal and fast ions' energy", NO_STATE),
  fusionPower: energy('power_fusion', 'W', 'Fusion power', 'P', 'D–T fusion power, neutrons included'),
  fusionGain: energy('fusion_gain', '1', 'Fusion gain', 'Q', 'fusion power over the external and ohmic heating'),
  confinementTime: energy('tau_e', 's', 'Confinement time', 'τE', 'energy confinement time: the thermal energy over the heating, ohmic and alphas included, less dW/dt', ABSENT),
  h89: energy('h89', '1', 'Confinement factor H89', 'H89', 'confinement time, with the fast ions, over that of ITER89-P', ABSENT),
  h98: energy('h98', '1', 'Confinement factor H98', 'H98', 'confinement time over that of IPB98(y,2)', ABSENT),
  confinementFactor: energy('confinement_factor', '1', 'Factor on confinement', 'Factor', 'factor on the predicted confinement: as given, or as a target H98 has made it', NO_STATE),

  hMode: pedestal('is_h_mode', '1', 'H-mode or L-mode', 'H-mode', '1 in H-mode', NO_STATE),
  thresholdPower: pedestal('power_threshold', 'W', 'L–H threshold', 'P', 'estimated power across the edge that an H-mode needs', NO_STATE),
  pedestalPressure: pedestal('pedestal_pressure', 'Pa', 'Pedestal pressure', 'p', "thermal pressure at the pedestal's top", H_MODE_ONLY),
  pedestalTemperature: pedestal('pedestal_etemp', 'eV', 'Pedestal temperature', 'Te', "electron temperature at the pedestal's top", H_MODE_ONLY),
  pedestalDensity: pedestal('pedestal_edens', 'm^-3', 'Pedestal density', 'ne', "electron density at the pedestal's top", H_MODE_ONLY),
  pedestalRho: pedestal('pedestal_rho', '1', "Pedestal's top", 'ρ', "ρ of the pedestal's top", H_MODE_ONLY),

  averageDensity: density('edens_avg', 'm^-3', 'Volume-averaged density', '⟨ne⟩', 'volume-averaged electron density'),
  lineDensity: density('edens_line', 'm^-3', 'Line-averaged density', 'n̄e', 'electron density averaged along the horizontal chord through the axis'),
  greenwaldFraction: density('greenwald_fraction', '1', 'Greenwald fraction', 'fG', 'line-averaged density over the Greenwald density'),
  electrons: density('electrons', '1', 'Number of electrons', 'N', 'number of electrons'),
  ionisationRate: density('ionisation_rate', '1/s', 'Ionisation rate', 'Rate', 'electrons freed from atoms, fuelling included', NO_STATE),
  edgeFlow: density('edge_flow', '1/s', 'Particle flow across the edge', 'Rate', 'electrons that cross the edge', NO_STATE),

  fluxConsumed: flux('flux_consumed', 'Wb', 'Flux consumed', 'Flux', "time integral of the loop voltage at the plasma's boundary since step 0"),
  psiAxis: flux('pmag', 'Wb/rad', 'Flux on the axis', 'ψ', 'poloidal flux on the axis'),
  psiSeparatrix: flux('psisep', 'Wb/rad', 'Flux at the boundary', 'ψ', 'poloidal flux at the boundary'),
  psiOutline: flux('pbound', 'Wb/rad', 'Flux of the 99.5 % surface', 'ψ', 'poloidal flux of BDRY'),
  psiXPoint2: flux('psixpt2', 'Wb/rad', 'Flux at X-point 2', 'ψ', 'poloidal flux at the next X-point', ABSENT),

  artificialVoltage: solver('artificial_voltage', 'V', 'Artificial loop voltage', 'V', 'loop voltage that holds an imposed current', NO_STATE),
  artificialRadialField: solver('artificial_br', 'T', 'Artificial radial field', 'BR', 'radial field at the axis that no coil makes'),
  artificialVerticalField: solver('artificial_bz', 'T', 'Artificial vertical field', 'BZ', 'vertical field at the axis that no coil makes'),
  iterations: solver('iterations', '1', 'Iterations', 'Iterations', 'equilibrium iterations of the step', NO_STATE),
};

/** On ρ, the root of normalised toroidal flux. */
// prettier-ignore
export const PROFILES = {
  electronDensity: profile('edens', 'm^-3', 'Electron density', 'ne', 'electron density'),
  electronTemperature: profile('etemp', 'eV', 'Electron temperature', 'Te', 'electron temperature'),
  ionTemperature: profile('itemp', 'eV', 'Ion temperature', 'Ti', 'ion temperature'),
  q: profile('q', '1', 'Safety factor profile', 'q', 'safety factor'),
  currentDensity: profile('cd_plasma', 'A/m^2', 'Current density: total', 'j', 'total current density'),
  ohmicCurrentDensity: profile('cd_oh', 'A/m^2', 'Current density: ohmic', 'j', 'ohmic current density'),
  bootstrapCurrentDensity: profile('cd_bootstrap', 'A/m^2', 'Current density: bootstrap', 'j', 'bootstrap current density'),
  drivenCurrentDensity: profile('cd_cd', 'A/m^2', 'Current density: driven', 'j', 'externally driven current density'),
  nonInductiveCurrentDensity: profile('cd_total', 'A/m^2', 'Current density: non-inductive', 'j', 'non-inductive current density'),
  effectiveCharge: profile('zeff', '1', 'Effective charge', 'Zeff', 'effective charge'),
  electronDiffusivity: profile('chi_e', 'm^2/s', 'Heat diffusivity: electrons', 'χe', "electrons' heat diffusivity", NO_STATE),
  ionDiffusivity: profile('chi_i', 'm^2/s', 'Heat diffusivity: ions', 'χi', "ions' heat diffusivity", NO_STATE),
  electronHeating: profile('heating_e', 'W/m^3', 'Heating of electrons', 'p', 'heating of the electrons by sources and alphas', NO_STATE),
  ionHeating: profile('heating_i', 'W/m^3', 'Heating of ions', 'p', 'heating of the ions by sources and alphas', NO_STATE),
};

/** R, Z pairs, anticlockwise from the outboard side. The last repeats the first. */
// prettier-ignore
export const OUTLINES = {
  outline: shape('bdry', 'm', 'Plasma boundary', 'R, Z', 'flux surface 99.5 % of the way from the axis to the boundary'),
  separatrix: shape('separatrix', 'm', 'Separatrix', 'R, Z', 'last closed flux surface, through its X-point if it has one'),
};

export interface PartQuantity<Name extends string = string> extends Pick<
  Quantity<Name>,
  'name' | 'unit' | 'meaning' | 'isNoState'
> {
  /** The machine's list, for each of whose parts it has a number; none where the run names its own. */
  parts?: 'coils' | 'passives' | 'flux_loops' | 'probes';
}

const ofEach = <Name extends string>(
  parts: PartQuantity['parts'],
  name: Name,
  unit: string,
  meaning: string,
  traits: Traits = {},
): PartQuantity<Name> => ({ parts, name, unit, meaning, ...traits });

/** The probes follow the loops, since the solver writes them as one list. */
// prettier-ignore
export const PART_LISTS = {
  loops: ofEach('flux_loops', 'loops', 'Wb', 'flux through loop'),
  probes: ofEach('probes', 'probes', 'T', 'field at probe'),
  /** A frame has amperes per turn. Readers give them times the coil's `signal_turns`, like its signal. */
  coilCurrents: ofEach('coils', 'coil_currents', 'A-turns', 'current of coil'),
  coilVoltages: ofEach('coils', 'coil_voltages', 'V', 'voltage of coil', NO_STATE),
  passiveCurrents: ofEach('passives', 'passive_currents', 'A', 'current of wall segment'),
  coilSaturation: ofEach('coils', 'coil_saturation', '1', 'share of the step spent at a limit by the supply of', NO_STATE),
  gaps: ofEach(undefined, 'gaps', 'm', 'gap to the wall:'),
  pointFluxes: ofEach(undefined, 'point_fluxes', 'Wb/rad', 'poloidal flux at the point'),
  /** Each has the unit of the output that it measures. */
  measured: ofEach(undefined, 'measured', 'as the output', 'reading of the sensor of', NO_STATE),
};

/** The first three heat the plasma, and add up to the last three. */
export const POWER_BALANCE = {
  heatingPower: 'aux',
  ohmicPower: 'ohmic',
  alphaPower: 'α',
  radiatedPower: 'rad',
  edgePower: 'edge',
  energyRate: 'dW/dt',
} satisfies Partial<Record<keyof typeof SCALARS, string>>;

export const QUANTITIES = { ...SCALARS, ...PROFILES, ...OUTLINES, ...PART_LISTS };
export type Slot = keyof typeof QUANTITIES;

/** `Object.entries`, with the keys' type. */
export function rowsOf<Table extends object>(
  table: Table,
): [slot: keyof Table & string, row: Table[keyof Table]][] {
  return Object.entries(table) as [keyof Table & string, Table[keyof Table]][];
}

/** The name of its signal in the output file, and the key of its graph. */
export const signalName = ({ name }: Pick<Quantity, 'name'>): string => name.toUpperCase();
