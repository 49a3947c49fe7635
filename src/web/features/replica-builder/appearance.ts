import {
  CircleDot,
  Hexagon,
  Layers2,
  MoveUpRight,
  Pentagon,
  RectangleHorizontal,
  SquareX,
  Torus,
  type LucideIcon,
} from 'lucide-react';
import { shapeName, type Shape } from '../../../model/replica/drawing';
import { ELEMENTS, type ElementName } from '../../../model/replica/elements';
import { counted } from '../../ui/format';

interface Appearance {
  icon: LucideIcon;
  colour: { _light: string; _dark: string };
  fillOpacity: number;
  /** [px] */
  strokeWidth: number;
}

const hue = (name: string): Appearance['colour'] => ({ _light: `${name}.600`, _dark: `${name}.400` });

/** Red is kept for shapes that break a rule, and blue for the selection. */
export const APPEARANCES: Record<ElementName, Appearance> = {
  vessel: {
    icon: Hexagon,
    colour: { _light: 'gray.500', _dark: 'gray.400' },
    fillOpacity: 0,
    strokeWidth: 3,
  },
  limiter: {
    icon: Pentagon,
    colour: { _light: 'gray.900', _dark: 'gray.100' },
    fillOpacity: 0,
    strokeWidth: 1.5,
  },
  coil: {
    icon: SquareX,
    colour: { _light: '#a8651e', _dark: '#dba15c' },
    fillOpacity: 0.35,
    strokeWidth: 1.25,
  },
  passive: { icon: RectangleHorizontal, colour: hue('cyan'), fillOpacity: 0.25, strokeWidth: 1 },
  probe: { icon: MoveUpRight, colour: hue('purple'), fillOpacity: 0, strokeWidth: 1.25 },
  loop: { icon: CircleDot, colour: hue('green'), fillOpacity: 0.3, strokeWidth: 1.25 },
  tf_coil: { icon: Torus, colour: { _light: '#6f8230', _dark: '#9db365' }, fillOpacity: 0, strokeWidth: 3 },
  blanket: { icon: Layers2, colour: hue('teal'), fillOpacity: 0.15, strokeWidth: 1.25 },
};

const numbering = new WeakMap<readonly Shape[], Map<string, number>>();

function numbersOf(shapes: readonly Shape[]): Map<string, number> {
  const known = numbering.get(shapes);
  if (known) return known;
  const counts: Partial<Record<ElementName, number>> = {};
  const numbers = new Map(
    shapes.map(({ id, element }) => [id, (counts[element] = (counts[element] ?? 0) + 1)]),
  );
  numbering.set(shapes, numbers);
  return numbers;
}

/** A shape without a name has its number among the drawing's shapes of that element, as in a simulation. */
export function titleOf(shape: Shape, shapes: readonly Shape[]): string {
  const { label } = ELEMENTS[shape.element];
  if (shape.element === 'limiter') return label;
  return `${label} ${shapeName(shape).trim() || numbersOf(shapes).get(shape.id)}`;
}

export const titleOfAll = (chosen: readonly Shape[], shapes: readonly Shape[]): string =>
  chosen.length === 1 ? titleOf(chosen[0], shapes) : counted(chosen.length, 'shape');

/** For labels, where a hundredth of a millimetre is enough. */
export const showLength = (millimetres: number): string =>
  String(Number(millimetres.toFixed(2)) + 0).replace('-', '−');
