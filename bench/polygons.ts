import STRtree from 'jsts/org/locationtech/jts/index/strtree/STRtree.js';
import { findBreaches } from '../src/engine/polygon';
import { loadInlinePolygonModule } from '../src/engine/polygonInline';
import type { Comparison } from '../src/model/platform/benchmark';
import { newShape, type Shape } from '../src/model/replica/drawing';
import { shareArea, toGeometry, type Geometry } from '../tests/support/jsts';
import { cpuMsOf, fastest } from './timing';

const PARALLELOGRAMS = 2000;
const VERTICES = 10_000;
const ROUNDS = 8;
const CALLS = 10;

/** Skewed coils scattered over a square, of which about two in three overlap another. */
function scatteredCoils(): Shape[] {
  let seed = 8;
  const random = (): number => (seed = (seed * 16807) % 2147483647) / 2147483647;
  return Array.from({ length: PARALLELOGRAMS }, () => {
    const [x, y] = [4000 * random(), 4000 * random()];
    const [width, height, skew] = [30 + 40 * random(), 30 + 40 * random(), 40 * random() - 20];
    return newShape('coil', [
      { x, y },
      { x: x + width, y },
      { x: x + width + skew, y: y + height },
      { x: x + skew, y: y + height },
    ]);
  });
}

function rippledVessel(): Shape {
  const corners = Array.from({ length: VERTICES }, (_, i) => {
    const angle = (2 * Math.PI * i) / VERTICES;
    const radius = 1000 + 100 * Math.sin(40 * angle);
    return { x: 2000 + radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
  return newShape('vessel', corners);
}

function countOverlapsByJsts(geometries: Geometry[]): number {
  const tree = new STRtree();
  geometries.forEach((geometry, index) => tree.insert(geometry.getEnvelopeInternal(), index));
  return geometries.reduce((count, geometry, index) => {
    const near: number[] = tree.query(geometry.getEnvelopeInternal()).toArray();
    return count + near.filter((other) => other > index && shareArea(geometry, geometries[other])).length;
  }, 0);
}

/** CPU time of one call, from the best of several rounds. The first rounds also warm the compilers. */
function bestMs(work: () => number): Promise<number> {
  const round = (): number => cpuMsOf(() => void Array.from({ length: CALLS }, work)) / CALLS;
  return fastest(round, ROUNDS);
}

async function compare(
  work: string,
  ours: () => number,
  peer: string,
  theirs: () => number,
): Promise<Comparison> {
  if (ours() !== theirs()) throw new Error(`${work}: we find ${ours()} breaches, and ${peer} ${theirs()}.`);
  return { work, oursMs: await bestMs(ours), peer, peerMs: await bestMs(theirs) };
}

/** Our time includes the copies into and out of wasm memory. The peer is handed its geometries ready-made. */
export async function benchPolygonChecks(): Promise<Comparison[]> {
  const wasm = await loadInlinePolygonModule();
  const [coils, vessel] = [scatteredCoils(), rippledVessel()];
  const [coilGeometries, vesselGeometry] = [
    coils.map(({ points }) => toGeometry(points)),
    toGeometry(vessel.points),
  ];
  return [
    await compare(
      `Overlaps among ${PARALLELOGRAMS.toLocaleString('en')} parallelograms`,
      () => findBreaches(wasm, coils).length,
      'jsts with STRtree',
      () => countOverlapsByJsts(coilGeometries),
    ),
    await compare(
      `Self-intersection, ${VERTICES.toLocaleString('en')} vertices`,
      () => findBreaches(wasm, [vessel]).length,
      'jsts IsValidOp',
      () => Number(!vesselGeometry.isValid()),
    ),
  ];
}
