// All of an output file that IMAS has a place for.
import { mapValues } from 'es-toolkit';
import type { Dataset, File } from 'h5wasm';
import type { Shot } from '../../formats/imas';
import { Machine } from '../../model/machine';
import { PART_LISTS, PROFILES, signalName } from '../../solver/quantities';
import { fileUnit, OUTPUT_GROUP, RUN_GROUP } from './format';
import { storedEquilibria } from './readEquilibrium';
import { partPath } from './signals';

const KINETIC = {
  density: PROFILES.electronDensity,
  electronTemperature: PROFILES.electronTemperature,
  ionTemperature: PROFILES.ionTemperature,
  effectiveCharge: PROFILES.effectiveCharge,
  currentDensity: PROFILES.currentDensity,
};

export function readShot(file: File): Shot {
  const { times, stepTimes, stepOf, at, read: readNumbers } = storedEquilibria(file);
  const machine = Machine.parse(JSON.parse(String((file.get(`${RUN_GROUP}/machine`) as Dataset).value)));
  const read = (path: string, perSi = 1, row?: number): Float64Array =>
    readNumbers(path, row).map((value) => value / perSi);
  const each = (
    slot: keyof typeof PART_LISTS,
    parts: readonly object[],
    perSi = (_i: number): number => 1,
  ): Float64Array[] =>
    // A file of an early release lacks some lists.
    file.get(partPath(slot, 0)) ? parts.map((_, i) => read(`${partPath(slot, i)}/data`, perSi(i))) : [];
  const rho = read(`${OUTPUT_GROUP}/ETEMP/dim_1`);
  const { coils, passives, flux_loops, probes } = machine;
  return {
    comment: `Simulated on ${machine.name}`,
    equilibria: times.map((_, map) => at(map)),
    profiles: times.map((_, map) => ({
      rho,
      ...mapValues(KINETIC, (row) =>
        read(`${OUTPUT_GROUP}/${signalName(row)}/data`, fileUnit(row.unit).perSi, stepOf(map)),
      ),
    })),
    parts: {
      machine,
      signals: {
        time: Float64Array.from(stepTimes),
        ip: read(`${OUTPUT_GROUP}/IP/data`),
        coilCurrents: each('coilCurrents', coils, (i) => coils[i].signal_turns),
        coilVoltages: each('coilVoltages', coils),
        passiveCurrents: each('passiveCurrents', passives),
        loops: each('loops', flux_loops),
        probes: each('probes', probes),
      },
    },
  };
}
