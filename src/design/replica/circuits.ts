// How a drawing's coils are wired, and the edits that change it.
import { printable } from '../../model/text/printable';
import type { FieldCoil } from '../../model/geometry/vacuumField';
import { LIMITS } from '../../model/platform/limits';
import { metadataNumber, withShape, type Drawing, type Shape } from '../../model/replica/drawing';
import type { Supply } from '../../model/supply';
import { shapeSettings, withSettings, type ShapeSettings } from './physics';
import { MILLIMETRE, shapesOf, type NamedShape } from './shapes';

/** Coils in series, which share one signal. */
export interface Circuit {
  /** Unique in the drawing. */
  name: string;
  coils: NamedShape[];
  /** [A per turn] */
  current: number;
  held: boolean;
  signalTurns: number;
  supply: Supply;
  /** The least of its coils' limits [A per turn], if any has one. */
  maxCurrent?: number;
}

/** A coil whose turns are unset has one. */
const turnsOf = (coil: Shape): number => metadataNumber(coil, 'turns') || 1;

function firstSetting<Key extends keyof ShapeSettings>(coils: NamedShape[], key: Key): ShapeSettings[Key] {
  return coils.map(({ shape }) => shapeSettings(shape)[key]).find((value) => value !== undefined);
}

/** In the order of their signals. */
export function circuitsOf(drawing: Drawing): Circuit[] {
  const groups = new Map<string | Shape, NamedShape[]>();
  for (const coil of shapesOf(drawing, 'coil')) {
    const key = shapeSettings(coil.shape).circuit ?? coil.shape;
    if (!groups.get(key)?.push(coil)) groups.set(key, [coil]);
  }
  const taken = new Set([...groups.keys()].filter((key) => typeof key === 'string'));
  const repeats = new Map<string, number>();
  const unique = (wanted: string): string => {
    let name = wanted;
    while (taken.has(name)) {
      repeats.set(wanted, (repeats.get(wanted) ?? 1) + 1);
      name = `${wanted} (${repeats.get(wanted)})`;
    }
    taken.add(name);
    return name;
  };
  const rank = ({ coils }: Circuit): number => firstSetting(coils, 'signal') ?? Number.MAX_SAFE_INTEGER;
  return Array.from(groups, ([key, coils]): Circuit => {
    const limits = coils.map(({ shape }) => metadataNumber(shape, 'maxCurrent')).filter((limit) => limit > 0);
    return {
      name: typeof key === 'string' ? key : unique(coils[0].name),
      coils,
      current: firstSetting(coils, 'current') ?? 0,
      held: firstSetting(coils, 'held') ?? false,
      signalTurns: firstSetting(coils, 'signalTurns') ?? 1,
      supply: firstSetting(coils, 'supply') ?? {},
      maxCurrent: limits.length > 0 ? Math.min(...limits) : undefined,
    };
  }).sort((a, b) => rank(a) - rank(b));
}

/** Gives all coils of each circuit the same change. */
export function withCircuitSettings(
  drawing: Drawing,
  changes: readonly (readonly [Pick<Circuit, 'coils'>, ShapeSettings])[],
): Drawing {
  const byId = new Map(
    changes.flatMap(([{ coils }, change]) => coils.map(({ shape }) => [shape.id, change])),
  );
  const shapes = drawing.shapes.map((shape) =>
    byId.has(shape.id) ? withSettings(shape, byId.get(shape.id)!) : shape,
  );
  return { ...drawing, shapes };
}

/** Puts coils in series with a circuit, whose current and place they take. */
export function joinCircuit(drawing: Drawing, coils: NamedShape[], target: Circuit): Drawing {
  const { name, current, held, signalTurns } = target;
  const [signal, supply] = [firstSetting(target.coils, 'signal'), firstSetting(target.coils, 'supply')];
  const shared = { circuit: name, signal, current, held, signalTurns, supply };
  return withCircuitSettings(drawing, [[{ coils: [...target.coils, ...coils] }, shared]]);
}

/** Makes each coil a circuit of its own. */
export function separateCoils(drawing: Drawing, coils: NamedShape[]): Drawing {
  return withCircuitSettings(drawing, [[{ coils }, { circuit: undefined, signalTurns: undefined }]]);
}

/** Why a circuit cannot take a name, if it cannot. Two of one name would be in series. */
export function circuitNameFault(drawing: Drawing, circuit: Circuit, name: string): string | undefined {
  if (name === circuit.name) return undefined;
  if (name === '') return 'Enter a name.';
  if (name.length > LIMITS.nameLength || printable(name) !== name)
    return `Enter one line of at most ${LIMITS.nameLength} characters.`;
  if (circuitsOf(drawing).some((other) => other.name === name)) return 'Another circuit has that name.';
}

/** A coil by itself gives its circuit its own name, so then the coil is renamed. */
export function renameCircuit(drawing: Drawing, circuit: Circuit, name: string): Drawing {
  const [{ shape }] = circuit.coils;
  return shapeSettings(shape).circuit === undefined
    ? withShape(drawing, shape.id, (coil) => ({ ...coil, metadata: { ...coil.metadata, name } }))
    : withCircuitSettings(drawing, [[circuit, { circuit: name }]]);
}

export function moveCircuit(drawing: Drawing, from: number, to: number): Drawing {
  const circuits = circuitsOf(drawing);
  circuits.splice(to, 0, ...circuits.splice(from, 1));
  return withCircuitSettings(
    drawing,
    circuits.map((circuit, signal) => [circuit, { signal }]),
  );
}

/** The coils that carry a current. */
export function fieldCoilsOf(drawing: Drawing): FieldCoil[] {
  return circuitsOf(drawing).flatMap(({ coils, current }) =>
    coils
      .filter(({ shape }) => current !== 0 && shape.points.length >= 3)
      .map(({ shape }): FieldCoil => {
        const [a, b, c] = shape.points.map(({ x, y }) => [x * MILLIMETRE, y * MILLIMETRE] as const);
        return { corners: [a, b, c], ampereTurns: current * turnsOf(shape) };
      }),
  );
}
