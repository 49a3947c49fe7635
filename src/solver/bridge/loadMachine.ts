import { polygonArea } from 'd3-polygon';
import { cornersOf, totalTurns, type Machine } from '../../model/machine';
import type { GridSize } from '../runSpec';
import { passiveResistance } from './conductors';
import { PlasmaInstance } from './instance';

/** An instance with the machine's tables computed. */
export function loadMachine(
  module: WebAssembly.Module,
  machine: Machine,
  gridSize: GridSize,
): PlasmaInstance {
  return new PlasmaInstance(module, (instance) => {
    const wasm = instance.exports;
    // The library's area is positive when clockwise, since its Y runs down.
    const addPolygon = (polygon: [number, number][], turns: number): void =>
      wasm.addPolygon(instance.vector(polygon.flat()), turns / -polygonArea(polygon));
    for (const coil of machine.coils) {
      wasm.addConductor(coil.resistance, totalTurns(coil), coil.signal_turns);
      for (const part of coil.parts) addPolygon(cornersOf(part), part.turns);
    }
    for (const passive of machine.passives) {
      wasm.addConductor(passiveResistance(passive), 1, 1);
      addPolygon(passive.polygon, 1);
    }
    for (const { r, z } of machine.flux_loops) wasm.addLoop(r, z);
    for (const { r, z, angle_deg } of machine.probes) wasm.addProbe(r, z, angle_deg);
    const { r_min, r_max, z_min, z_max } = machine.domain;
    const limiter = instance.vector(machine.limiter.flat());
    wasm.buildMachine(gridSize, r_min, r_max, z_min, z_max, machine.coils.length, limiter);
  });
}
