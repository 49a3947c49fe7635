// A stroke is one triangle strip, a pixel wider than the line, whose shader softens the edges. That gives any
// width without multisampling, and without instancing, which software renderers do many times more slowly.
import type { Regl } from 'regl';
import type { Box } from './description';
import { dashPattern, premultiplied, type Dots, type Stroke } from './marks';
import { cutDashes, STRIP_FLOATS, toStrip } from './strip';

const HEAD = `
  precision highp float;
  uniform vec4 box;
  uniform vec4 colour;
  uniform float halfWidth;
  uniform float pixelRatio;`;

const VERTEX_HEAD = `${HEAD}
  attribute vec2 point;

  vec4 toClipSpace(vec2 pixel) {
    return vec4(((pixel - box.xy) / box.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
  }`;

const STROKE_VERTEX = `${VERTEX_HEAD}
  attribute vec3 mitre;
  varying float across;

  void main() {
    float reach = halfWidth + 0.5 / pixelRatio;
    across = reach * mitre.z;
    gl_Position = toClipSpace(point + reach * mitre.xy);
  }`;

const STROKE_FRAGMENT = `${HEAD}
  varying float across;

  void main() {
    gl_FragColor = colour * clamp((halfWidth - abs(across)) * pixelRatio + 0.5, 0.0, 1.0);
  }`;

const DOT_VERTEX = `${VERTEX_HEAD}
  void main() {
    gl_PointSize = 2.0 * halfWidth * pixelRatio + 1.0;
    gl_Position = toClipSpace(point);
  }`;

const DOT_FRAGMENT = `${HEAD}
  void main() {
    float reach = halfWidth * pixelRatio + 0.5;
    gl_FragColor = colour * clamp(reach * (1.0 - length(2.0 * gl_PointCoord - 1.0)), 0.0, 1.0);
  }`;

/** Fills the viewport with the part of the marks that lies in `area`. */
export type DrawLines = (marks: readonly (Stroke | Dots)[], area: Box, pixelRatio: number) => void;

interface Props {
  box: number[];
  /** Premultiplied. */
  colour: number[];
  halfWidth: number;
  pixelRatio: number;
  offset: number;
  count: number;
}

export function createLineDrawer(regl: Regl): DrawLines {
  const buffers = {
    stroke: regl.buffer({ type: 'float', length: 0 }),
    dots: regl.buffer({ type: 'float', length: 0 }),
  };
  const prop = <Name extends keyof Props>(name: Name): ReturnType<typeof regl.prop<Props, Name>> =>
    regl.prop<Props, Name>(name);
  const common = {
    uniforms: {
      box: prop('box'),
      colour: prop('colour'),
      halfWidth: prop('halfWidth'),
      pixelRatio: prop('pixelRatio'),
    },
    offset: prop('offset'),
    count: prop('count'),
  } as const;
  const inStrip = { buffer: buffers.stroke, stride: 4 * STRIP_FLOATS };
  const commands = {
    stroke: regl({
      ...common,
      vert: STROKE_VERTEX,
      frag: STROKE_FRAGMENT,
      attributes: { point: { ...inStrip, size: 2 }, mitre: { ...inStrip, size: 3, offset: 8 } },
      primitive: 'triangle strip',
    }),
    dots: regl({
      ...common,
      vert: DOT_VERTEX,
      frag: DOT_FRAGMENT,
      attributes: { point: buffers.dots },
      primitive: 'points',
    }),
  };

  return (marks, { left, top, width, height }, pixelRatio) => {
    const vertices = marks.map((mark) =>
      mark.kind === 'dots' ? mark.points : toStrip(cutDashes(mark.lines, dashPattern(mark))),
    );
    const offsets: number[] = [];
    for (const kind of ['stroke', 'dots'] as const) {
      const own = marks.flatMap((mark, i) => (mark.kind === kind ? [i] : []));
      const data = new Float32Array(own.reduce((end, i) => (offsets[i] = end) + vertices[i].length, 0));
      for (const i of own) data.set(vertices[i], offsets[i]);
      if (data.length > 0) buffers[kind]({ usage: 'stream', data });
    }
    marks.forEach((mark, i) => {
      const floats = mark.kind === 'dots' ? 2 : STRIP_FLOATS;
      if (vertices[i].length === 0) return;
      commands[mark.kind]({
        box: [left, top, width, height],
        colour: premultiplied(mark),
        halfWidth: (mark.kind === 'dots' ? mark.size : mark.width) / 2,
        pixelRatio,
        offset: offsets[i] / floats,
        count: vertices[i].length / floats,
      } satisfies Props);
    });
  };
}
