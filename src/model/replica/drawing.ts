// A drawing is in millimetres, with x along R and y upwards along Z. It is never changed in place.
import { parseTypedNumber } from '../text/decimal';
import { ELEMENTS, type ElementName, type MetadataKey, type ShapeKind } from './elements';
import { DEFAULT_PLASMA_SHAPE, type PlasmaShape } from './plasmaShape';
import type { Position } from './position';

export type { Position };

export interface ShapePoint extends Position {
  /** The edge between its two neighbours is the parabola that passes through it half-way. */
  isCurveControl: boolean;
}

export type Metadata = Readonly<Record<string, unknown>>;

interface Annotated {
  /** Any JSON value: what simulation needs beyond the geometry. The editor carries it without reading it. */
  physics?: unknown;
  /** Keys of an imported file that mean nothing here. They are exported again. */
  unknownKeys?: Readonly<Record<string, unknown>>;
}

export interface Shape extends Annotated {
  /** Files hold no ids, and a pasted shape gets a new one, so nothing stored may refer to it. */
  id: string;
  element: ElementName;
  points: readonly ShapePoint[];
  metadata: Metadata | null;
}

export interface Drawing extends Annotated {
  /** Stays through edits, and so tells them from another drawing that is opened. Files do not hold it. */
  id?: string;
  shapes: readonly Shape[];
  plasmaShape: PlasmaShape;
}

export const EMPTY_DRAWING: Drawing = { shapes: [], plasmaShape: DEFAULT_PLASMA_SHAPE };

/** Far above any real machine. */
export const DRAWING_LIMITS = { shapes: 10_000, points: 100_000, curves: 2000, millimetres: 1e6 } as const;

const ID_CHARACTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';
const ID_LENGTH = 8;

export function newId(): string {
  const pick = (): string => ID_CHARACTERS[Math.floor(Math.random() * ID_CHARACTERS.length)];
  return Array.from({ length: ID_LENGTH }, pick).join('');
}

export const anchor = ({ x, y }: Position): ShapePoint => ({ x, y, isCurveControl: false });

export const kindOf = ({ element }: Pick<Shape, 'element'>): ShapeKind => ELEMENTS[element].kind;

export function defaultMetadata(element: ElementName): Metadata | null {
  const { fields } = ELEMENTS[element];
  return fields && { name: '', ...Object.fromEntries(fields.map((key) => [key, 0])) };
}

/** `metadata` is laid over the element's defaults, if it has any. */
export function newShape(element: ElementName, corners: readonly Position[], metadata?: Metadata): Shape {
  const defaults = defaultMetadata(element);
  return {
    id: newId(),
    element,
    points: corners.map(anchor),
    metadata: defaults && { ...defaults, ...metadata },
  };
}

/** Empty if it has none. */
export function shapeName({ metadata }: Pick<Shape, 'metadata'>): string {
  const name = metadata?.name;
  return typeof name === 'string' || typeof name === 'number' ? String(name) : '';
}

/** A number stored as such or as text. It is 0 where unset or blank, and NaN where the text is no number. */
export function metadataNumber({ metadata }: Pick<Shape, 'metadata'>, key: MetadataKey): number {
  const value = metadata?.[key] ?? 0;
  if (typeof value === 'string') return value.trim() === '' ? 0 : parseTypedNumber(value);
  return typeof value === 'number' ? value : NaN;
}

export function withShape(drawing: Drawing, id: string, change: (shape: Shape) => Shape): Drawing {
  return { ...drawing, shapes: drawing.shapes.map((shape) => (shape.id === id ? change(shape) : shape)) };
}
