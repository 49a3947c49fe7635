import type { Regl } from 'regl';
import type { FieldImage } from './marks';

/** Stands for a missing value, since shaders need not honour NaN. */
const MISSING = 1e30;
/** Values are clamped to this many times the colours' range, which keeps them apart from missing ones. */
const FARTHEST = 1e6;

const VERTEX = `
  attribute vec2 corner;
  varying vec2 place;

  void main() {
    place = corner;
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
  }`;

// It interpolates by itself, because filtering of float textures is an extension that many tablets lack.
const FRAGMENT = `
  precision highp float;
  uniform highp sampler2D values, across, up;
  uniform sampler2D colours;
  uniform vec2 nodes;
  uniform float colourCount;
  varying vec2 place;

  float at(vec2 node) {
    return texture2D(values, (node + 0.5) / nodes).r;
  }

  void main() {
    vec2 position = vec2(texture2D(across, place.xx).r, texture2D(up, place.yy).r);
    vec2 cell = min(floor(position), nodes - 2.0);
    vec4 corners = vec4(at(cell), at(cell + vec2(1, 0)), at(cell + vec2(0, 1)), at(cell + 1.0));
    if (min(position.x, position.y) < 0.0 || any(greaterThan(corners, vec4(${MISSING / 2})))) discard;
    vec2 sides = mix(corners.xy, corners.zw, position.y - cell.y);
    float fraction = clamp(mix(sides.x, sides.y, position.x - cell.x), 0.0, 1.0);
    gl_FragColor = texture2D(colours, vec2((fraction * (colourCount - 1.0) + 0.5) / colourCount, 0.5));
  }`;

/** Fills the canvas, which has a pixel for each of the image's places. */
export type DrawField = (image: FieldImage) => void;

export function createFieldDrawer(regl: Regl): DrawField {
  interface Props {
    nodes: number[];
    colourCount: number;
  }
  const textures = { values: regl.texture(), across: regl.texture(), up: regl.texture(), colours: regl.texture() };
  const draw = regl({
    vert: VERTEX,
    frag: FRAGMENT,
    attributes: { corner: [0, 0, 1, 0, 0, 1, 1, 1] },
    uniforms: {
      ...textures,
      nodes: regl.prop<Props, 'nodes'>('nodes'),
      colourCount: regl.prop<Props, 'colourCount'>('colourCount'),
    },
    primitive: 'triangle strip',
    count: 4,
    depth: { enable: false },
  });
  const floats = (data: Float32Array, width: number): object => ({
    data,
    width,
    height: data.length / width,
    format: 'luminance',
    type: 'float',
  });

  return ({ values, columns, across, up, range: [low, high], colours }) => {
    const fractions = new Float32Array(values.length);
    for (let i = 0; i < values.length; i++) {
      const fraction = (values[i] - low) / (high - low);
      fractions[i] = Number.isFinite(fraction) ? Math.max(-FARTHEST, Math.min(FARTHEST, fraction)) : MISSING;
    }
    textures.values(floats(fractions, columns));
    textures.across(floats(across, across.length));
    textures.up(floats(up, up.length));
    const data = Uint8Array.from(colours.flat());
    textures.colours({ data, width: colours.length, height: 1, format: 'rgb', min: 'linear', mag: 'linear' });
    draw({ nodes: [columns, values.length / columns], colourCount: colours.length } satisfies Props);
  };
}
