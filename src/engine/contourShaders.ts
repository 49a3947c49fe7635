// The marching squares of wasm/contour/isolines.ts, with its numbering of corners and sides, for one cell an
// invocation. Values are read as bits, since WGSL may assume that no float is NaN.

export const CELL_GROUP = 8;
/** A segment's words: where it enters its cell and leaves it, the next segment, and its level. */
export const SEGMENT_WORDS = 6;
export const NO_SEGMENT = 0xffffffff;
/** Is added to the level of a segment that no other leads to. */
export const OPENS_LINE = 256;

/** `reserve` gives each cell its place in the output, so that `emit` can link a segment to its neighbour's. */
export const ISOLINE_SHADER = /* wgsl */ `
struct Sizes { columns: i32, rows: i32, levels: i32 }
struct Segment { entry: vec2f, exit: vec2f, next: u32, level: u32 }
struct Output { count: atomic<u32>, segments: array<Segment> }
// A cell with a missing corner is not whole. A band is the number of levels at or below a corner's value.
struct Cell { isWhole: bool, corners: vec4f, bands: vec4i }

@group(0) @binding(0) var<storage, read_write> output: Output;
@group(0) @binding(1) var<storage, read_write> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> sizes: Sizes;
// x, then y, then the levels.
@group(0) @binding(3) var<storage, read_write> axes: array<f32>;
@group(0) @binding(4) var<storage, read_write> firsts: array<u32>;

fn isMissing(bits: u32) -> bool {
  return (bits & 0x7f800000) == 0x7f800000;
}

fn heightOf(level: i32) -> f32 {
  return axes[sizes.columns + sizes.rows + level];
}

fn bandOf(value: f32) -> i32 {
  var low = 0;
  var high = sizes.levels;
  while (low < high) {
    let middle = (low + high) / 2;
    if (value >= heightOf(middle)) { low = middle + 1; } else { high = middle; }
  }
  return low;
}

fn nodeOf(at: vec2i) -> i32 {
  return at.y * sizes.columns + at.x;
}

fn cellAt(at: vec2i) -> Cell {
  if (any(at < vec2i(0)) || at.x >= sizes.columns - 1 || at.y >= sizes.rows - 1) { return Cell(); }
  let node = nodeOf(at);
  let bits = vec4u(values[node], values[node + 1], values[node + sizes.columns + 1], values[node + sizes.columns]);
  if (isMissing(bits.x) || isMissing(bits.y) || isMissing(bits.z) || isMissing(bits.w)) { return Cell(); }
  let v = bitcast<vec4f>(bits);
  return Cell(true, v, vec4i(bandOf(v.x), bandOf(v.y), bandOf(v.z), bandOf(v.w)));
}

// A line enters by a side that runs from a high corner to a low one.
fn entriesBefore(cell: Cell, side: i32) -> u32 {
  let entries = max(cell.bands - cell.bands.yzwx, vec4i(0));
  return u32(dot(entries, vec4i(vec4i(0, 1, 2, 3) < vec4i(side))));
}

fn across(at: vec2i, side: i32) -> vec2i {
  return at + vec2i(i32(side == 1) - i32(side == 3), i32(side == 2) - i32(side == 0));
}

fn crossing(at: vec2i, side: i32, height: f32) -> vec2f {
  let first = at + vec2i(i32(side == 1), i32(side == 2));
  let second = first + vec2i(1 - (side & 1), side & 1);
  let ends = 0.5 * bitcast<vec2f>(vec2u(values[nodeOf(first)], values[nodeOf(second)]));
  let origin = vec2f(axes[first.x], axes[sizes.columns + first.y]);
  let span = vec2f(axes[second.x], axes[sizes.columns + second.y]) - origin;
  return origin + span * ((0.5 * height - ends.x) / (ends.y - ends.x));
}

fn exitSide(cell: Cell, level: i32, entry: i32) -> i32 {
  let high = u32(dot(vec4i(cell.bands > vec4i(level)), vec4i(1, 2, 4, 8)));
  if (high != 5 && high != 10) { return i32(countTrailingZeros(~high & ((high >> 1) | (high << 3)))); }
  // Scaled, since the product of two densities would overflow.
  let above = 0.5 * cell.corners - 0.5 * heightOf(level);
  let size = max(max(abs(above.x), abs(above.y)), max(abs(above.z), abs(above.w)));
  let v = ldexp(above, vec4i(-frexp(size).exp));
  let diagonals = v.x * v.z - v.y * v.w;
  let isHighJoined = select((diagonals <= 0), (diagonals >= 0), high == 5);
  return (entry + select(3, 1, isHighJoined)) & 3;
}

@compute @workgroup_size(${CELL_GROUP}, ${CELL_GROUP})
fn reserve(@builtin(global_invocation_id) id: vec3u) {
  let count = entriesBefore(cellAt(vec2i(id.xy)), 4);
  if (count > 0) { firsts[nodeOf(vec2i(id.xy))] = atomicAdd(&output.count, count); }
}

@compute @workgroup_size(${CELL_GROUP}, ${CELL_GROUP})
fn emit(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  let cell = cellAt(at);
  if (entriesBefore(cell, 4) == 0) { return; }
  var index = firsts[nodeOf(at)];
  for (var side = 0; side < 4; side++) {
    for (var level = cell.bands[(side + 1) & 3]; level < cell.bands[side]; level++) {
      if (index >= arrayLength(&output.segments)) { return; }
      let exit = exitSide(cell, level, side);
      let neighbour = cellAt(across(at, exit));
      var next = ${NO_SEGMENT}u;
      if (neighbour.isWhole) {
        next = firsts[nodeOf(across(at, exit))] + entriesBefore(neighbour, exit ^ 2) + u32(level - cell.bands[exit]);
      }
      let opens = select(${OPENS_LINE}, 0, cellAt(across(at, side)).isWhole);
      let height = heightOf(level);
      output.segments[index] = Segment(crossing(at, side, height), crossing(at, exit, height), next, u32(level + opens));
      index++;
    }
  }
}`;
