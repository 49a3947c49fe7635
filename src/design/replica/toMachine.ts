import { isEqual, isUndefined, omitBy } from 'es-toolkit';
import { MACHINE_LIMITS, readMachine } from '../../formats/machine';
import { domainFault } from '../../formats/machine/domain';
import { STAINLESS_STEEL, WINDING_RESISTIVITY } from '../../model/materials';
import { areaAndCentroid, boundsOf, type Outline } from '../../model/geometry/outline';
import type { Machine } from '../../model/machine';
import type { Drawing } from '../../model/replica/drawing';
import { asRectangles } from '../../model/geometry/rectangles';
import { magnitudeOf, type Limit, type Supply } from '../../model/supply';
import { rounded } from '../../model/text/digits';
import { Findings } from '../../model/text/problems';
import { limitOf, type PlasmaGoal } from '../goals';
import { circuitsOf, type Circuit } from './circuits';
import { isUntouched } from './inherited';
import { drawingSettings, shapeSettings } from './physics';
import { nominalOf, targetOf } from './plasma';
import {
  checkedNumber,
  limiterShape,
  MILLIMETRE,
  outlineOf,
  shapesOf,
  titleOf,
  toMetres,
  type NamedShape,
} from './shapes';
import { vesselSize, wallSegments, wallThickness } from './wall';

export interface DrawnMachine {
  machine: Machine;
  goal: PlasmaGoal;
}

/** The shape's outline, unless it is no conductor that goes round the axis. */
function ringOutline(named: NamedShape, findings: Findings, halfThickness = 0): Outline | undefined {
  const outline = outlineOf(named.shape);
  const { left, right, bottom, top } = boundsOf(outline);
  const isThin =
    areaAndCentroid(outline).area <= 2 * MACHINE_LIMITS.leastThickness * Math.max(right - left, top - bottom);
  const fault =
    left - halfThickness <= 0
      ? 'reaches the axis. Move it to R > 0: the drawing is the right half of the machine'
      : Math.max(right, top, -bottom) > MACHINE_LIMITS.metres
        ? `lies more than ${MACHINE_LIMITS.metres} m from the origin`
        : isThin && 'has no area';
  if (fault) findings.refuse('', `${titleOf(named)} ${fault}.`);
  return fault ? undefined : outline;
}

/** The resistance of one turn round the axis, over its resistivity [1/m]. */
function ringFactor(outline: Outline): number {
  const { area, centroid } = areaAndCentroid(outline);
  return (2 * Math.PI * centroid[0]) / area;
}

function toCoil(circuit: Circuit, findings: Findings): Machine['coils'][number] {
  const { name, coils, signalTurns } = circuit;
  let resistance = 0;
  const parts = coils.flatMap((coil) => {
    const turns = checkedNumber(coil, 'turns', findings) || 1;
    const given = checkedNumber(coil, 'resistance', findings);
    const outline = ringOutline(coil, findings);
    if (!outline) return [];
    resistance += given || WINDING_RESISTIVITY * turns ** 2 * ringFactor(outline);
    return asRectangles(outline, turns);
  });
  const supply = supplyOf(circuit, findings);
  return {
    name,
    resistance: rounded(resistance, 10),
    signal_turns: signalTurns,
    ...(supply && { supply }),
    parts,
  };
}

/** Coils in series share one supply, with the least of their limits. */
function supplyOf({ coils, supply }: Circuit, findings: Findings): Supply | undefined {
  function limit(field: 'maxCurrent' | 'maxVoltage', inherited: Limit | undefined): Limit | undefined {
    const stated = coils.map((coil) => checkedNumber(coil, field, findings)).filter((value) => value > 0);
    const least = stated.length > 0 ? Math.min(...stated) : undefined;
    return least === magnitudeOf(inherited) ? inherited : least;
  }
  const limits = {
    current: limit('maxCurrent', supply.current),
    voltage: limit('maxVoltage', supply.voltage),
  };
  // As with geometry, editing takes away a claim to be published, but never the label of an estimate.
  const isKept = isEqual([limits.current, limits.voltage], [supply.current, supply.voltage]);
  const basis = isKept || supply.basis === 'estimated' ? supply.basis : undefined;
  const stated = omitBy({ ...supply, ...limits, basis }, isUndefined);
  return Object.keys(stated).length > 0 ? stated : undefined;
}

function vesselWall(vessel: NamedShape, findings: Findings): Machine['passives'] {
  const resistivity = checkedNumber(vessel, 'resistivity', findings) || STAINLESS_STEEL;
  const thickness = wallThickness(vessel.shape);
  const outline = ringOutline(vessel, findings, (thickness * MILLIMETRE) / 2);
  if (!outline) return [];
  const [least, most] = [0.02, rounded(vesselSize(vessel.shape) / 4, 3)];
  if (!(thickness >= least && thickness <= most)) {
    findings.refuse(
      '',
      `${titleOf(vessel)}: wall thickness must be from ${least} to ${most} mm, not ${thickness}.`,
    );
    return [];
  }
  return wallSegments(outline, thickness * MILLIMETRE).map((polygon, i) => ({
    name: `${vessel.name}, segment ${i + 1}`,
    polygon: polygon.map((point) => [...point]),
    resistivity,
  }));
}

/** A shorted winding of N turns acts as one turn with 1/N² of its resistance. */
function toPassive(passive: NamedShape, findings: Findings): Machine['passives'] {
  const turns = checkedNumber(passive, 'turns', findings) || 1;
  const resistance = checkedNumber(passive, 'resistance', findings);
  const outline = ringOutline(passive, findings);
  if (!outline) return [];
  const resistivity =
    resistance / turns ** 2 / ringFactor(outline) ||
    (shapeSettings(passive.shape).resistivity ?? STAINLESS_STEEL);
  return [{ name: passive.name, polygon: outline.map((point) => [...point]), resistivity }];
}

function toSensor(sensor: NamedShape, findings: Findings): Machine['flux_loops'][number] {
  const [r, z] = toMetres(sensor.shape.points[0]);
  if (!(r > 0)) findings.refuse('', `${titleOf(sensor)} lies on or across the axis. Move it to R > 0.`);
  return { name: sensor.name, r, z };
}

function toProbe(probe: NamedShape, findings: Findings): Machine['probes'][number] {
  const [tail, head] = probe.shape.points;
  if (tail.x === head.x && tail.y === head.y) findings.refuse('', `${titleOf(probe)} has no direction.`);
  const degrees = (Math.atan2(head.y - tail.y, head.x - tail.x) * 180) / Math.PI;
  return { ...toSensor(probe, findings), angle_deg: Math.round(degrees * 1e6) / 1e6 + 0 };
}

function checkPlasma(
  { plasmaShape: shape }: Drawing,
  { ip, b_tor }: Machine['nominal'],
  findings: Findings,
): void {
  const refuseUnless = (holds: boolean, message: string): void =>
    void (holds || findings.refuse('', message));
  const elongations = [shape.upperElongation, shape.lowerElongation];
  refuseUnless(shape.a > 0 && shape.a < shape.R, "The plasma's minor radius a must lie between 0 and its R.");
  refuseUnless(
    elongations.every((kappa) => kappa >= 0.2 && kappa <= 5),
    "The plasma's elongations must be from 0.2 to 5.",
  );
  refuseUnless(
    Math.max(Math.abs(shape.upperTriangularity), Math.abs(shape.lowerTriangularity)) <= 1,
    "The plasma's triangularities must be from −1 to 1.",
  );
  findings.throwIfRefused();
  refuseUnless(b_tor !== 0 && Math.abs(b_tor) <= 100, 'The toroidal field must be within ±100 T, and not 0.');
  refuseUnless(ip !== 0 && Math.abs(ip) <= 1e9, 'The plasma current must be within ±1 GA, and not 0.');
}

function provenance(drawing: Drawing): Pick<Machine, 'fidelity' | 'notes' | 'sources'> {
  const { origin } = drawingSettings(drawing);
  if (!origin) return { fidelity: 'custom', notes: 'Drawn in the replica builder.', sources: [] };
  const untouched = isUntouched(drawing);
  const history = `Opened from ${origin.name} in the replica builder${untouched ? '' : ', and changed there'}.`;
  // Editing takes away a claim to be published, but never the warning that the geometry is estimated.
  const fidelity = origin.fidelity === 'published' && !untouched ? 'custom' : origin.fidelity;
  return { fidelity, notes: `${history} ${origin.notes}`.trim().slice(0, 4000), sources: origin.sources };
}

/** Throws an `InputError` that names each shape and value that cannot be simulated. */
export function drawingToMachine(drawing: Drawing): DrawnMachine {
  const findings = new Findings();
  const circuits = circuitsOf(drawing);
  const boundary = limiterShape(drawing);
  if (!boundary) findings.refuse('', 'Draw a limiter or a vessel for the plasma to stay inside.');
  if (circuits.length === 0)
    findings.refuse('', 'Draw coils to hold the plasma: two at least, and six for a shaped one.');
  if (circuits.length > MACHINE_LIMITS.circuits) {
    const advice = 'Put coils in series.';
    findings.refuse(
      '',
      `A machine may have ${MACHINE_LIMITS.circuits} circuits, not ${circuits.length}. ${advice}`,
    );
  }
  findings.throwIfRefused();

  const limiter = ringOutline(boundary!, findings);
  const nominal = nominalOf(drawing);
  const parts = {
    coils: circuits.map((circuit) => toCoil(circuit, findings)),
    passives: [
      ...shapesOf(drawing, 'vessel').flatMap((vessel) => vesselWall(vessel, findings)),
      ...shapesOf(drawing, 'passive').flatMap((passive) => toPassive(passive, findings)),
    ],
    flux_loops: shapesOf(drawing, 'loop').map((loop) => toSensor(loop, findings)),
    probes: shapesOf(drawing, 'probe').map((probe) => toProbe(probe, findings)),
  };
  checkPlasma(drawing, nominal, findings);
  findings.throwIfRefused();

  const { name, domain } = drawingSettings(drawing);
  const { machine } = readMachine({
    name: name || 'Drawn machine',
    ...provenance(drawing),
    domain: domain && !domainFault(domain, limiter!) && domain.r_min > 0 ? domain : undefined,
    ...parts,
    limiter,
    nominal,
  });
  const limits = circuits.map(({ held, current }, i) => ({
    ...limitOf(machine.coils[i].supply),
    heldCurrent: held ? current : undefined,
  }));
  const goal = { target: targetOf(drawing.plasmaShape), current: nominal.ip, field: nominal.b_tor, limits };
  return { machine, goal };
}
