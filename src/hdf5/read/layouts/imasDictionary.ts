// What the reader knows of the IMAS data dictionary. Paths begin with the IDS and have no indices.

const IDS_NAMES = new Set(
  `equilibrium core_profiles core_sources core_transport edge_profiles magnetics pf_active pf_passive tf wall
  summary thomson_scattering interferometer ece charge_exchange bolometer nbi ec_launchers ic_antennas
  pulse_schedule edge_sources edge_transport plasma_profiles plasma_sources plasma_transport`.split(/\s+/),
);

/** Arrays of structures with one element for each time. */
const TIME_ARRAY =
  /^\w+\/(time_slice|(source\/|model\/|process\/|distribution\/|coherent_wave\/|description_ggd\/)?(profiles_[12]d|ggd|global_quantities))$/;

/** The `grid_type` of a map on R and Z. */
export const RECTANGULAR_GRID = 1;

/** Each pattern matches the end of a path, and the first match counts. */
const UNIT_PATTERNS: [ending: string, unit: string][] = [
  ['time|tau_energy', 's'],
  ['ip|current_non_inductive|current_bootstrap|(coil|loop)/current|ip/(measured|reconstructed)', 'A'],
  ['r|z|r0|minor_radius|r_inboard|r_outboard|rho_tor|length_pol|rectangle/(width|height)', 'm'],
  ['oblique/length_(alpha|beta)|curvature_radii|radius_(inner|outer)|thick_line/thickness', 'm'],
  ['psi|psi_axis|psi_boundary|psi_magnetic_axis|psi_external_average|flux_loop/flux|diamagnetic_flux', 'Wb'],
  ['time_slice/profiles_[12]d/phi|flux_loop/(measured|reconstructed)', 'Wb'],
  ['b0|b_field_(r|z|tor|phi|average|min|max)|(bpol_probe|b_field_(pol|tor|phi)_probe)/field', 'T'],
  ['bpol_probe/(measured|reconstructed)', 'T'],
  ['profiles_1d/f|b_field_(tor|phi)_vacuum_r', 'T m'],
  ['f_df_dpsi', 'T^2 m^2/Wb'],
  ['dpressure_dpsi', 'Pa/Wb'],
  ['pressure|pressure_(thermal|ion_total|parallel|perpendicular|fast_parallel|fast_perpendicular)', 'Pa'],
  ['j_(tor|phi|parallel|total|ohmic|bootstrap|non_inductive)', 'A/m^2'],
  ['(electrons|ion|neutral)/temperature|t_e|t_i|t_i_average', 'eV'],
  ['(electrons|ion|neutral)/density(_thermal|_fast)?|n_e|n_i_thermal_total', 'm^-3'],
  ['v_loop|voltage', 'V'],
  ['plasma_resistance', 'Ohm'],
  ['energy_mhd|w_mhd|energy_diamagnetic|energy_thermal', 'J'],
  ['power_launched|power_ohm|power_radiated', 'W'],
  ['area|surface', 'm^2'],
  ['volume', 'm^3'],
  ['oblique/(alpha|beta)', 'rad'],
];

const UNITS = UNIT_PATTERNS.map(
  ([ending, unit]) => [new RegExp(`/(${ending})(/data|/value)?$`), unit] as const,
);

/** On a general grid, r and z are a vector's components; a wall element's j_tor is a current. */
const EXCEPTIONS = /\/ggd\/.*\/[rz](_error_\w+)?$|^wall\/.*\/j_(tor|phi)\//;

export const isIdsName = (name: string): boolean => IDS_NAMES.has(name);

export const isTimeArray = (path: string): boolean => TIME_ARRAY.test(path);

export function unitOf(path: string): string | undefined {
  if (EXCEPTIONS.test(path)) return undefined;
  const quantity = path.replace(/_error_(upper|lower)$/, '');
  return UNITS.find(([pattern]) => pattern.test(quantity))?.[1];
}

/** What the coordinate in space of a leaf's axis may be called, in the leaf's structure or in one that holds it. */
export function coordinatesOf(path: string, rank: number, axis: number): string[] {
  if (path.includes('/profiles_2d/')) return rank === 2 ? [`grid/dim${axis + 1}`] : [];
  if (rank !== 1 || !path.includes('/profiles_1d/')) return [];
  return path.startsWith('equilibrium/') ? ['psi', 'rho_tor_norm'] : ['grid/rho_tor_norm'];
}

/** Whether a leaf's last axis is time. */
export const isSignal = (path: string): boolean =>
  /\/(data|value|loop\/current)(_error_\w+)?$|^\w+\/(global_quantities|vacuum_toroidal_field)\/|^\w+\/\w+$/.test(
    path,
  );
