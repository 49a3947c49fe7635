// The IDSs of a machine's parts, with their signals.
import { cornersOf, type CoilPart, type Machine } from '../../model/machine';
import { outlineOf, type Structure } from './tree';

const [OUTLINE, RECTANGLE] = [1n, 2n];

/** Each list is in the machine's order, and may lack any part's signal. */
export interface Signals {
  time: Float64Array;
  ip: Float64Array;
  /** Amperes per turn. */
  coilCurrents: (Float64Array | undefined)[];
  coilVoltages?: Float64Array[];
  passiveCurrents?: Float64Array[];
  /** [Wb], positive for an upward field. */
  loops: (Float64Array | undefined)[];
  probes: (Float64Array | undefined)[];
}

const signalOf = (data: Float64Array | undefined): Structure | undefined => data && { data };

function geometryOf(part: CoilPart): Structure {
  if ('polygon' in part) return { geometry_type: OUTLINE, outline: outlineOf(cornersOf(part)) };
  const { r, z, width, height } = part;
  return { geometry_type: RECTANGLE, rectangle: { r, z, width, height } };
}

export function machineIdss(
  { coils, passives, flux_loops, probes }: Machine,
  signals: Signals,
): Record<string, Structure> {
  const { time } = signals;
  return {
    pf_active: {
      time,
      coil: coils.map(({ name, resistance, parts }, i) => ({
        ...{ name, resistance, identifier: name },
        element: parts.map((part) => ({ turns_with_sign: part.turns, geometry: geometryOf(part) })),
        current: signalOf(signals.coilCurrents[i]),
        voltage: signalOf(signals.coilVoltages?.[i]),
      })),
    },
    pf_passive: {
      time,
      loop: passives.map(({ name, resistivity, polygon }, i) => ({
        ...{ name, resistivity, current: signals.passiveCurrents?.[i] },
        element: [{ turns_with_sign: 1, geometry: geometryOf({ polygon, turns: 1 }) }],
      })),
    },
    magnetics: {
      time,
      ip: [{ data: signals.ip }],
      // The dictionary's loops face downward, and its angles run clockwise.
      flux_loop: flux_loops.map(({ name, r, z }, i) => ({
        name,
        identifier: name,
        position: [{ r, z }],
        flux: signalOf(signals.loops[i]?.map((flux) => -flux)),
      })),
      b_field_pol_probe: probes.map(({ name, r, z, angle_deg }, i) => ({
        ...{ name, identifier: name, position: { r, z } },
        poloidal_angle: ((((-angle_deg % 360) + 360) % 360) * Math.PI) / 180,
        field: signalOf(signals.probes[i]),
      })),
    },
  };
}
