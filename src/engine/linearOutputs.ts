import type { Machine } from '../model/machine';
import type { FrameLayout } from '../model/simulation/frame';
import { OUT_PARAM_UNITS, OUT_SCALARS } from '../model/simulation/outParams';

/** A number of the frame, under its name and in its unit on the wire. */
export interface Output {
  name: string;
  unit: string;
  offset: number;
  scale: number;
}

/** X-points are left out: which of two bounds the plasma can change with the least impulse. */
const SCALARS = ['ip', 'rmaxis', 'zmaxis', 'kappa', 'tri', 'li', 'betap', 'pmag', 'psisep'] as const;

export function linearOutputs(machine: Machine, layout: FrameLayout): Output[] {
  const list = (
    field: keyof typeof OUT_PARAM_UNITS,
    offset: number,
    items: { name: string; signal_turns?: number }[],
  ): Output[] =>
    items.map(({ name, signal_turns = 1 }, i) => ({
      name: `${field}.${name}`,
      unit: OUT_PARAM_UNITS[field],
      offset: offset + i,
      scale: signal_turns,
    }));
  return [
    ...list('loops', layout.loops.offset, machine.flux_loops),
    ...list('probes', layout.probes.offset, machine.probes),
    ...list('coil_currents', layout.coilCurrents.offset, machine.coils),
    ...list('passive_currents', layout.passiveCurrents.offset, machine.passives),
    ...SCALARS.map((name) => ({ name, unit: OUT_PARAM_UNITS[name], offset: OUT_SCALARS[name][0], scale: 1 })),
  ];
}
