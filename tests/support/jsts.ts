import 'jsts/org/locationtech/jts/monkey.js';
import Coordinate from 'jsts/org/locationtech/jts/geom/Coordinate.js';
import GeometryFactory from 'jsts/org/locationtech/jts/geom/GeometryFactory.js';
import type { Position } from '../../src/model/replica/drawing';

/** The methods that jsts adds to its geometries when it loads, which its typings lack. */
export interface Geometry {
  isValid(): boolean;
  contains(other: Geometry): boolean;
  touches(other: Geometry): boolean;
  relate(other: Geometry, pattern: string): boolean;
  getEnvelopeInternal(): unknown;
}

const factory: any = new GeometryFactory();

/** A point, a segment or a polygon, by the number of positions. */
export function toGeometry(positions: readonly Position[]): Geometry {
  const coordinates = positions.map(({ x, y }) => new Coordinate(x, y));
  if (positions.length === 1) return factory.createPoint(coordinates[0]);
  if (positions.length === 2) return factory.createLineString(coordinates);
  return factory.createPolygon([...coordinates, coordinates[0]]);
}

export const shareArea = (a: Geometry, b: Geometry): boolean => a.relate(b, 'T********');
