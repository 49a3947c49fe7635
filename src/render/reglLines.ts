// Each segment is a quad, in which the fragment shader shades a capsule by its distance from the segment.
// That gives any width, round joins and soft edges without multisampling.
import type { Regl } from 'regl';
import { DASH, type Stroke } from './layout';

const VERTEX = `
  attribute vec4 ends;
  attribute vec4 style;
  attribute vec3 corner;
  uniform vec2 size;
  uniform float pixelRatio;
  varying vec4 place;
  varying vec4 colour;

  void main() {
    vec2 span = ends.zw - ends.xy;
    float extent = length(span);
    vec2 forward = extent > 0.0 ? span / extent : vec2(1.0, 0.0);
    float reach = style.a + 1.0 / pixelRatio;
    vec2 local = vec2(mix(-reach, extent + reach, corner.x), reach * corner.y);
    vec2 position = ends.xy + forward * local.x + vec2(-forward.y, forward.x) * local.y;
    place = vec4(local, extent, corner.z);
    colour = style;
    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  }`;

const FRAGMENT = `
  precision highp float;
  uniform float pixelRatio;
  // Along and across the segment, its length, and the length of dashed line before it (negative if solid).
  varying vec4 place;
  // Red, green, blue and half the width.
  varying vec4 colour;

  void main() {
    float away = length(vec2(place.x - clamp(place.x, 0.0, place.z), place.y));
    float cover = clamp((colour.a - away) * pixelRatio + 0.5, 0.0, 1.0);
    if (place.w >= 0.0) cover *= step(mod(place.w + place.x, ${DASH.on + DASH.off}.0), ${DASH.on}.0);
    gl_FragColor = vec4(colour.rgb, 1.0) * cover;
  }`;

/** Start or end of the segment, and which side of it. */
const CORNERS = [
  [0, -1],
  [1, -1],
  [1, 1],
  [0, -1],
  [1, 1],
  [0, 1],
];
const FLOATS_PER_VERTEX = 11;

/** Draws strokes over the whole canvas, which is `size` CSS pixels large. */
export type DrawLines = (strokes: readonly Stroke[], size: [number, number], pixelRatio: number) => void;

export function createLineDrawer(regl: Regl): DrawLines {
  interface Props {
    size: [number, number];
    pixelRatio: number;
    count: number;
  }
  const buffer = regl.buffer({ usage: 'stream', type: 'float', length: 0 });
  const attribute = (offset: number, size: number): object => ({
    buffer,
    size,
    offset: 4 * offset,
    stride: 4 * FLOATS_PER_VERTEX,
  });
  const draw = regl({
    vert: VERTEX,
    frag: FRAGMENT,
    attributes: { ends: attribute(0, 4), style: attribute(4, 4), corner: attribute(8, 3) },
    uniforms: {
      size: regl.prop<Props, 'size'>('size'),
      pixelRatio: regl.prop<Props, 'pixelRatio'>('pixelRatio'),
    },
    count: regl.prop<Props, 'count'>('count'),
    blend: { enable: true, func: { src: 'one', dst: 'one minus src alpha' } },
    depth: { enable: false },
  });

  return (strokes, size, pixelRatio) => {
    const vertices = toVertices(strokes);
    if (vertices.length === 0) return;
    buffer({ usage: 'stream', data: vertices });
    draw({ size, pixelRatio, count: vertices.length / FLOATS_PER_VERTEX } satisfies Props);
  };
}

/** Spelled out rather than instanced, which software renderers do many times more slowly. */
function toVertices(strokes: readonly Stroke[]): Float32Array {
  const segmentsOf = ({ points }: Stroke): number => Math.max(1, points.length / 2 - 1);
  const segments = strokes.reduce((sum, stroke) => sum + segmentsOf(stroke), 0);
  const vertices = new Float32Array(segments * CORNERS.length * FLOATS_PER_VERTEX);
  const vertex = new Float32Array(FLOATS_PER_VERTEX);
  let offset = 0;
  for (const stroke of strokes) {
    const { points, colour, width, dashed } = stroke;
    vertex.set([colour[0] / 255, colour[1] / 255, colour[2] / 255, width / 2], 4);
    let travelled = 0;
    for (let from = 0; from < 2 * segmentsOf(stroke); from += 2) {
      const to = Math.min(from + 2, points.length - 2);
      vertex[0] = points[from];
      vertex[1] = points[from + 1];
      vertex[2] = points[to];
      vertex[3] = points[to + 1];
      vertex[10] = dashed ? travelled : -1;
      for (const corner of CORNERS) {
        vertex[8] = corner[0];
        vertex[9] = corner[1];
        vertices.set(vertex, offset);
        offset += FLOATS_PER_VERTEX;
      }
      if (dashed) travelled += Math.hypot(vertex[2] - vertex[0], vertex[3] - vertex[1]);
    }
  }
  return vertices;
}
