// The shaders that colour a frame's texture, in GLSL that regl's WebGL 1 and deck.gl's WebGL 2 both take. Each
// defines `shade`, a place's premultiplied colour, and reads all but the values from one table of floats.
import { MAX_LEVELS } from '../model/geometry/polylines';
import type { Range, Rgb } from './description';
import { PLACE_FLOATS, premultiplied, type ShadedMap } from './marks';

export interface Shading {
  /** By rows of `columns` nodes. They go to the GPU as their four bytes, with no pass over them. */
  values: Float32Array;
  columns: number;
  /** `TABLE_ROWS` rows of four floats a texel. */
  table: Float32Array;
}

/** The first three have their content in their first texel, whose place does not depend on the table's width. */
const ROWS = ['SIZES', 'PIXELS', 'STYLE', 'ACROSS', 'UP', 'BOUNDS', 'FILLS', 'LINES'] as const;
const TABLE_ROWS = ROWS.length;
const LEAST_WIDTH = MAX_LEVELS + 2;
/** Values are scaled to the order of one and held below 2⁶⁰, so their differences neither overflow nor vanish. */
const BEYOND = 2 ** 70;

const READING = /* glsl */ `
  uniform highp sampler2D values;
  uniform highp sampler2D table;
  ${ROWS.map((name, row) => `const float ${name} = ${(row + 0.5) / TABLE_ROWS};`).join('\n')}
  const float MISSING = ${BEYOND.toExponential()};

  // Columns, rows, the table's width, and the power of two that the values are divided by.
  vec4 sizes;

  vec4 entry(float row, float column) {
    return texture2D(table, vec2((column + 0.5) / sizes.z, row));
  }

  // Decoded from its bits, since a shader need not honour NaN.
  float node(float column, float row) {
    vec4 bytes = floor(255.0 * texture2D(values, (vec2(column, row) + 0.5) / sizes.xy) + 0.5);
    vec2 topBits = step(128.0, bytes.ba);
    bytes.ba -= 128.0 * topBits;
    float exponent = 2.0 * bytes.a + topBits.x;
    float mantissa = dot(bytes.rgb, vec3(1.0, 256.0, 65536.0)) + 8388608.0 * min(exponent, 1.0);
    float size = mantissa * exp2(min(max(exponent, 1.0) - 150.0 - sizes.w, 36.0));
    return exponent == 255.0 ? MISSING : size * (1.0 - 2.0 * topBits.y);
  }

  // Each cell is its two nodes, the share of the way between them, and 0 if it is off the grid.
  float valueIn(vec4 x, vec4 y) {
    vec2 below = vec2(node(x.x, y.x), node(x.y, y.x));
    vec2 above = vec2(node(x.x, y.y), node(x.y, y.y));
    if (x.w * y.w == 0.0 || any(equal(max(below, above), vec2(MISSING)))) return MISSING;
    // Not \`mix\`, which need not give a plateau's own value back.
    vec2 sides = below + y.z * (above - below);
    return sides.x + x.z * (sides.y - sides.x);
  }`;

/** Bands and isolines. A line is drawn where the values really cross its level, so never across a plateau. */
export const MAP_SHADER = /* glsl */ `${READING}
  // In pixels, to a level that is \`gap\` away, from how far the values \`reach\` to each side have moved toward it.
  float distanceTo(float gap, vec4 toward, float reach, bool isMetAtEquality) {
    vec2 steepest = max(max(toward.xz, toward.yw), 0.0);
    float most = max(steepest.x, steepest.y);
    if (most < gap || (most == gap && !isMetAtEquality)) return MISSING;
    return reach * (gap / most) / length(steepest / most);
  }

  vec4 shade(vec2 place) {
    sizes = texture2D(table, vec2(0.0, SIZES));
    vec2 pixels = entry(PIXELS, 0.0).xy;
    vec3 style = entry(STYLE, 0.0).xyz;
    float lastBand = style.x, reach = style.y, lineWidth = style.z;
    vec2 pixel = clamp(floor(place * pixels), vec2(0.0), pixels - 1.0) + reach;
    vec4 x = entry(ACROSS, pixel.x), y = entry(UP, pixel.y);
    float value = valueIn(x, y);
    if (value == MISSING) return vec4(0.0);

    float band = 0.0;
    for (int bit = 7; bit >= 0; bit--) {
      float next = band + exp2(float(bit));
      if (next <= lastBand && value >= entry(BOUNDS, next).x) band = next;
    }
    vec4 colour = entry(FILLS, band);

    vec4 around = vec4(
      valueIn(entry(ACROSS, pixel.x - reach), y), valueIn(entry(ACROSS, pixel.x + reach), y),
      valueIn(x, entry(UP, pixel.y - reach)), valueIn(x, entry(UP, pixel.y + reach)));
    vec4 isKnown = vec4(notEqual(around, vec4(MISSING)));
    vec4 rises = isKnown * (around - value);
    // Beside a gap, the slope is that of the other side.
    rises -= (1.0 - isKnown) * rises.yxwz;
    vec2 bounds = entry(BOUNDS, band).xy;
    vec2 distances = vec2(
      distanceTo(value - bounds.x, -rises, reach, false), distanceTo(bounds.y - value, rises, reach, true));

    vec2 beyond = clamp(0.5 - distances, 0.0, 0.5);
    colour += beyond.x * (entry(FILLS, band - 1.0) - colour) + beyond.y * (entry(FILLS, band + 1.0) - colour);
    vec2 cover = clamp(0.5 * lineWidth + 0.5 - distances, 0.0, min(lineWidth, 1.0));
    vec4 lower = cover.x * entry(LINES, band), upper = cover.y * entry(LINES, band + 1.0);
    colour = lower + (1.0 - lower.a) * colour;
    return upper + (1.0 - upper.a) * colour;
  }`;

/** Smooth colours on evenly spaced axes, from the first node to the last. */
export const WASH_SHADER = /* glsl */ `${READING}
  vec4 shade(vec2 place) {
    sizes = texture2D(table, vec2(0.0, SIZES));
    vec3 style = entry(STYLE, 0.0).xyz;
    vec2 position = place * (sizes.xy - 1.0);
    vec2 cell = clamp(floor(position), vec2(0.0), sizes.xy - 2.0);
    vec2 share = position - cell;
    float value = valueIn(vec4(cell.x, cell.x + 1.0, share.x, 1.0), vec4(cell.y, cell.y + 1.0, share.y, 1.0));
    if (value == MISSING) return vec4(0.0);
    return entry(FILLS, floor(0.5 + style.x * clamp((value - style.y) / style.z, 0.0, 1.0)));
  }`;

type Rows = Partial<Record<(typeof ROWS)[number], ArrayLike<number>>>;

/** @param rowsOf is given what scales a value as the shader does */
function shading(
  values: Float32Array,
  columns: number,
  typical: readonly number[],
  rowsOf: (scaled: (value: number) => number) => Rows,
): Shading {
  const power = Math.ceil(Math.log2(Math.max(...typical.map(Math.abs), 0) || 1));
  const rows = rowsOf((value) => Math.fround(value) / 2 ** power);
  const width = Math.max(LEAST_WIDTH, ...Object.values(rows).map(({ length }) => Math.ceil(length / 4)));
  rows.SIZES = [columns, values.length / columns, width, power];
  const table = new Float32Array(4 * width * TABLE_ROWS);
  ROWS.forEach((name, row) => table.set(rows[name] ?? [], 4 * width * row));
  return { values, columns, table };
}

const opaque = (colours: readonly Rgb[]): number[] => colours.flatMap((colour) => premultiplied({ colour }));

export function mapShading(map: ShadedMap): Shading {
  const { levels, across, up, reach } = map;
  return shading(map.values, map.columns, levels, (scaled) => {
    const bounds = [-BEYOND, ...levels.map(scaled), BEYOND];
    return {
      PIXELS: [across, up].map(({ length }) => length / PLACE_FLOATS - 2 * reach),
      STYLE: [levels.length, reach, map.lineWidth],
      ACROSS: across,
      UP: up,
      BOUNDS: bounds.slice(1).flatMap((upper, band) => [bounds[band], upper, 0, 0]),
      FILLS: opaque(map.bands),
      // Each band has the line on its lower bound, and the first has none.
      LINES: [0, 0, 0, 0, ...map.lines.flatMap(premultiplied)],
    };
  });
}

/** @param range the values at the two ends of `colours`, in either order */
export function washShading(
  values: Float32Array,
  columns: number,
  range: Range,
  colours: readonly Rgb[],
): Shading {
  return shading(values, columns, range, (scaled) => ({
    STYLE: [colours.length - 1, scaled(range[0]), scaled(range[1] - range[0])],
    FILLS: opaque(colours),
  }));
}

/** What each library's texture is made from. */
export function texelsOf({ values, columns, table }: Shading): {
  values: { data: Uint8Array; width: number; height: number };
  table: { data: Float32Array; width: number; height: number };
} {
  return {
    values: {
      data: new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
      width: columns,
      height: values.length / columns,
    },
    table: { data: table, width: table.length / 4 / TABLE_ROWS, height: TABLE_ROWS },
  };
}
