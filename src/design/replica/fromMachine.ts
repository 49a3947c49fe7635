import { maxBy, sum } from 'es-toolkit';
import type { Point } from '../../model/geometry/curves';
import { boundsOf } from '../../model/geometry/outline';
import type { WoundRectangle } from '../../model/geometry/rectangles';
import { cornersOf, rectanglesOf, type Machine } from '../../model/machine';
import { newShape, type Drawing, type Metadata, type Shape } from '../../model/replica/drawing';
import type { ElementName } from '../../model/replica/elements';
import { importDrawing } from '../../model/replica/file';
import { magnitudeOf } from '../../model/supply';
import { rounded } from '../../model/text/digits';
import type { SolvedPlasma } from '../goals';
import { circuitsOf, withCircuitSettings } from './circuits';
import { markInherited } from './inherited';
import { withSettings } from './physics';
import { shapeFilling, shapeLike } from './plasma';
import { MILLIMETRE, toPosition } from './shapes';

/** A probe's arrow over the limiter's width. */
const ARROW_SHARE = 0.04;

const shapeAt = (element: ElementName, points: readonly Point[], metadata?: Metadata): Shape =>
  newShape(element, points.map(toPosition), metadata);

/** Shared out as in one material. The largest share takes up the rounding of the others. */
function partResistances({ resistance, parts }: { resistance: number; parts: WoundRectangle[] }): number[] {
  const weights = parts.map(({ r, width, height, turns }) => (r * turns ** 2) / (width * height));
  const shares = weights.map((weight) => rounded((resistance * weight) / sum(weights), 4));
  const largest = weights.indexOf(maxBy(weights, (weight) => weight)!);
  return shares.with(largest, rounded(resistance - sum(shares.toSpliced(largest, 1)), 10));
}

function coilShapes(given: Machine['coils'][number], signal: number, current: number): Shape[] {
  // A drawing takes 0 turns for unset.
  const coil = { ...given, parts: given.parts.flatMap(rectanglesOf).filter(({ turns }) => turns !== 0) };
  const resistances = partResistances(coil);
  const { supply } = coil;
  const limits = {
    ...(supply?.current && { maxCurrent: String(magnitudeOf(supply.current)) }),
    ...(supply?.voltage && { maxVoltage: String(magnitudeOf(supply.voltage)) }),
  };
  const inSeries = coil.parts.length > 1;
  return coil.parts.map((part, i) => {
    const [corners, { turns }] = [cornersOf(part), part];
    const name = inSeries ? `${coil.name} ${i + 1}` : coil.name;
    return withSettings(
      shapeAt('coil', corners, { name, turns, resistance: String(resistances[i]), ...limits }),
      {
        circuit: inSeries ? coil.name : undefined,
        signal,
        signalTurns: coil.signal_turns,
        current: rounded(current, 7),
        supply,
      },
    );
  });
}

function traced(machine: Machine, plasma?: SolvedPlasma): Drawing {
  const { limiter } = machine;
  const { left, right } = boundsOf(limiter);
  const arrow = ARROW_SHARE * (right - left);
  const shapes = [
    shapeAt('limiter', limiter),
    ...machine.passives.map(({ name, polygon, resistivity }) =>
      withSettings(shapeAt('passive', polygon, { name }), { resistivity }),
    ),
    ...machine.coils.flatMap((coil, i) => coilShapes(coil, i, plasma?.coilCurrents[i] ?? 0)),
    ...machine.flux_loops.map(({ name, r, z }) => shapeAt('loop', [[r, z]], { name })),
    ...machine.probes.map(({ name, r, z, angle_deg }) => {
      const angle = (angle_deg * Math.PI) / 180;
      const head: Point = [r + arrow * Math.cos(angle), z + arrow * Math.sin(angle)];
      return shapeAt('probe', [[r, z], head], { name });
    }),
  ];
  const plasmaShape = plasma ? shapeLike(plasma.boundary, plasma.xPoints) : shapeFilling(limiter);
  const vacuumF = plasma?.vacuumF ?? machine.nominal.b_tor * machine.nominal.r0;
  return withSettings(
    { shapes, plasmaShape },
    {
      plasmaCurrent: rounded(plasma?.current ?? machine.nominal.ip, 4),
      toroidalField: rounded(vacuumF / (plasmaShape.R * MILLIMETRE), 4),
    },
  );
}

function withCurrentsOf(drawing: Drawing, { coilCurrents }: SolvedPlasma): Drawing {
  return withCircuitSettings(
    drawing,
    circuitsOf(drawing).flatMap((circuit, i) =>
      circuit.held ? [] : [[circuit, { current: rounded(coilCurrents[i] ?? 0, 7) }] as const],
    ),
  );
}

/**
 * A machine that was drawn opens as it was drawn, and any other as its parts.
 * @param plasma gives the currents, and the plasma's shape where none was drawn
 */
export function machineToDrawing(machine: Machine, plasma?: SolvedPlasma): Drawing {
  const { key, name, fidelity, notes, sources, domain } = machine;
  const drawn = machine.drawing && importDrawing(machine.drawing.replica);
  const drawing = drawn && plasma ? withCurrentsOf(drawn, plasma) : (drawn ?? traced(machine, plasma));
  return markInherited(withSettings(drawing, { origin: { key, name, fidelity, notes, sources }, domain }));
}
