import type { Regl, Texture2D } from 'regl';
import { sampleColourMap } from './colours';
import type { ColourMapName, FieldDescription } from './description';

const COLOURS = 256;
/** Stands for a missing value, since shaders need not honour NaN. */
const MISSING = 1e30;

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
  uniform highp sampler2D values;
  uniform sampler2D colours;
  uniform vec2 nodes;
  uniform vec2 range;
  varying vec2 place;

  float at(vec2 node) {
    return texture2D(values, (node + 0.5) / nodes).r;
  }

  void main() {
    vec2 position = place * (nodes - 1.0);
    vec2 cell = min(floor(position), nodes - 2.0);
    vec4 corners = vec4(at(cell), at(cell + vec2(1, 0)), at(cell + vec2(0, 1)), at(cell + 1.0));
    if (any(greaterThan(corners, vec4(${MISSING / 2})))) discard;
    vec2 sides = mix(corners.xy, corners.zw, position.y - cell.y);
    float value = mix(sides.x, sides.y, position.x - cell.x);
    float fraction = clamp((value - range.x) / (range.y - range.x), 0.0, 1.0);
    gl_FragColor = texture2D(colours, vec2((fraction * ${COLOURS - 1}.0 + 0.5) / ${COLOURS}.0, 0.5));
  }`;

/** Fills the canvas with a field, from its first node at the bottom left to its last at the top right. */
export type DrawField = (field: FieldDescription) => void;

export function createFieldDrawer(regl: Regl): DrawField {
  interface Props {
    colours: Texture2D;
    nodes: number[];
    range: number[];
  }
  const values = regl.texture();
  const colourMaps = new Map<ColourMapName, Texture2D>();
  const draw = regl({
    vert: VERTEX,
    frag: FRAGMENT,
    attributes: { corner: [0, 0, 1, 0, 0, 1, 1, 1] },
    uniforms: {
      values,
      colours: regl.prop<Props, 'colours'>('colours'),
      nodes: regl.prop<Props, 'nodes'>('nodes'),
      range: regl.prop<Props, 'range'>('range'),
    },
    primitive: 'triangle strip',
    count: 4,
    depth: { enable: false },
  });

  return ({ grid, range, colourMap }) => {
    let colours = colourMaps.get(colourMap);
    if (!colours) {
      const data = Uint8Array.from(sampleColourMap(colourMap, COLOURS).flat());
      colours = regl.texture({
        data,
        width: COLOURS,
        height: 1,
        format: 'rgb',
        min: 'linear',
        mag: 'linear',
      });
      colourMaps.set(colourMap, colours);
    }
    const [width, height] = [grid.x.length, grid.y.length];
    const data = grid.values.map((value) => (Number.isFinite(value) ? value : MISSING));
    values({ data, width, height, format: 'luminance', type: 'float' });
    draw({ colours, nodes: [width, height], range: [...range] } satisfies Props);
  };
}
