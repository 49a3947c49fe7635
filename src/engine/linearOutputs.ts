import type { Machine } from '../model/machine';
import { Scalar } from '../model/simulation/codes';
import type { FrameLayout } from '../model/simulation/frame';

/** A number of the frame, under its name and in its unit on the wire. */
export interface Output {
  name: string;
  unit: string;
  offset: number;
  scale: number;
}

/** X-points are left out: which of two bounds the plasma can change with the least impulse. */
const SCALARS: [name: string, unit: string, offset: Scalar][] = [
  ['ip', 'A', Scalar.ip],
  ['rmaxis', 'm', Scalar.axisR],
  ['zmaxis', 'm', Scalar.axisZ],
  ['kappa', '1', Scalar.elongation],
  ['tri', '1', Scalar.triangularity],
  ['li', '1', Scalar.internalInductance],
  ['betap', '1', Scalar.poloidalBeta],
  ['pmag', 'Wb/rad', Scalar.psiAxis],
  ['psisep', 'Wb/rad', Scalar.psiSeparatrix],
];

export function linearOutputs(machine: Machine, layout: FrameLayout): Output[] {
  const list = (
    field: string,
    unit: string,
    offset: number,
    items: { name: string; signal_turns?: number }[],
  ): Output[] =>
    items.map(({ name, signal_turns = 1 }, i) => ({
      name: `${field}.${name}`,
      unit,
      offset: offset + i,
      scale: signal_turns,
    }));
  return [
    ...list('loops', 'Wb', layout.loops.offset, machine.flux_loops),
    ...list('probes', 'T', layout.probes.offset, machine.probes),
    ...list('coil_currents', 'A-turns', layout.coilCurrents.offset, machine.coils),
    ...list('passive_currents', 'A', layout.passiveCurrents.offset, machine.passives),
    ...SCALARS.map(([name, unit, offset]) => ({ name, unit, offset, scale: 1 })),
  ];
}
