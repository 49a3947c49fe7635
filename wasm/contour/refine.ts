// Bicubic refinement of an evenly spaced grid by Keys' cubic convolution (a = −1/2), one axis at a time.
// It keeps the given nodes and is exact for quadratics, so a saddle keeps its shape.
import { View } from './scratch';

/** Weights of the nodes at −1, 0, 1 and 2 for a point `t` of the way from node 0 to node 1. */
function weightsAt(t: f64): v128 {
  const s = 1.0 - t;
  return f32x4(
    <f32>(-0.5 * t * s * s),
    <f32>(s + t * s * (1.0 - 1.5 * t)),
    <f32>(t + t * s * (1.0 - 1.5 * s)),
    <f32>(-0.5 * s * t * t),
  );
}

/** Fills `line[0]` and `line[(count + 1) · step]` with the parabola through the three nodes next to each. */
function extrapolate(line: View<f32>, count: i32, step: i32): void {
  line[0] = (line[step] - line[2 * step]) * 3 + line[3 * step];
  const last = count * step;
  line[last + step] = (line[last] - line[last - step]) * 3 + line[last - 2 * step];
}

/** out[i] = Σ weight[k] · source[i + k · step], four at a time. */
function blend(source: View<f32>, step: i32, weights: v128, count: i32, out: View<f32>): void {
  const w0 = f32x4.splat(f32x4.extract_lane(weights, 0));
  const w1 = f32x4.splat(f32x4.extract_lane(weights, 1));
  const w2 = f32x4.splat(f32x4.extract_lane(weights, 2));
  const w3 = f32x4.splat(f32x4.extract_lane(weights, 3));
  for (let i = 0; i < count; i += 4) {
    const near = f32x4.add(
      f32x4.mul(w1, source.vector(i + step)),
      f32x4.mul(w2, source.vector(i + 2 * step)),
    );
    const far = f32x4.add(f32x4.mul(w0, source.vector(i)), f32x4.mul(w3, source.vector(i + 3 * step)));
    out.setVector(i, f32x4.add(near, far));
  }
}

/** Floats of working space that `refine` needs. */
export function refineWorkSize(columns: i32, rows: i32, factor: i32): i32 {
  return 2 * (columns + 8) + (rows + 2) * ((columns - 1) * factor + 1);
}

/** Divides each cell into `factor`² cells. The grid needs three nodes each way. */
export function refine(
  values: View<f32>,
  columns: i32,
  rows: i32,
  factor: i32,
  work: View<f32>,
  out: View<f32>,
): void {
  const fineColumns = (columns - 1) * factor + 1;
  const line = work;
  const between = line.from(columns + 8);
  // The rows refined along x, between two extrapolated rows.
  const wide = between.from(columns + 8);

  for (let row = 0; row < rows; row++) {
    const wideRow = wide.from((row + 1) * fineColumns);
    for (let i = 0; i < columns; i++) {
      const value = values[row * columns + i];
      line[i + 1] = value;
      wideRow[i * factor] = value;
    }
    extrapolate(line, columns, 1);
    for (let part = 1; part < factor; part++) {
      blend(line, 1, weightsAt(<f64>part / factor), columns - 1, between);
      for (let i = 0; i < columns - 1; i++) wideRow[i * factor + part] = between[i];
    }
  }
  for (let i = 0; i < fineColumns; i++) extrapolate(wide.from(i), rows, fineColumns);

  for (let fineRow = 0; fineRow <= (rows - 1) * factor; fineRow++) {
    const source = wide.from((fineRow / factor) * fineColumns);
    const target = out.from(fineRow * fineColumns);
    const part = fineRow % factor;
    if (part) blend(source, fineColumns, weightsAt(<f64>part / factor), fineColumns, target);
    else memory.copy(target.address(0), source.address(fineColumns), 4 * fineColumns);
  }
}
