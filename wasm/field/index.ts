// The flux and field of ring currents, four points at a time. src/engine/fieldShader.ts does the same on a GPU.
// The caller reserves memory, writes the rings and the points there, calls `evaluate` and copies the result out.

/** μ0/4 */
const FLUX_SCALE: f32 = 3.14159265e-7;
/** The arithmetic–geometric mean reaches single precision in this many steps, 1e-5 radii from a ring. */
const MOST_STEPS = 6;

let memoryStart: usize = 0;
let capacity = 0;

@final
@unmanaged
class Floats {
  /** The value at i, in all four lanes. */
  @inline splat(i: i32): v128 {
    return v128.load32_splat(changetype<usize>(this) + (i << 2));
  }
  @inline quad(i: i32): v128 {
    return v128.load(changetype<usize>(this) + (i << 2));
  }
  @inline setQuad(i: i32, value: v128): void {
    v128.store(changetype<usize>(this) + (i << 2), value);
  }
  @inline from(i: i32): Floats {
    return changetype<Floats>(changetype<usize>(this) + (i << 2));
  }
}

function times(factor: f32, x: v128): v128 {
  return f32x4.mul(f32x4.splat(factor), x);
}

function squared(x: v128): v128 {
  return f32x4.mul(x, x);
}

/** Returns the address of room for this many floats. */
export function reserve(floats: i32): usize {
  if (floats > capacity) {
    capacity = 2 * floats;
    memoryStart = heap.alloc(4 * capacity);
  }
  return memoryStart;
}

/**
 * Memory: each ring's R, Z, squared core radius and amperes; then the points' R and their Z; then room for their
 * ψ, B_R and B_Z. `points` is a multiple of 4.
 */
export function evaluate(ringCount: i32, points: i32): void {
  const rings = changetype<Floats>(memoryStart);
  const planes = rings.from(4 * ringCount);
  for (let i = 0; i < points; i += 4) sumRings(rings, ringCount, planes.from(i), points);
}

/**
 * With d₁ and d₂ the greatest and least distances to a ring of radius a, M their arithmetic–geometric mean and
 * S = Σ 2ⁿ⁻¹cₙ² over its steps, ψ = μ0 I S/(4M). This form of the elliptic integrals has no large terms that
 * cancel, which single precision could not afford. Inside its core a ring is a wire of uniform current.
 */
function sumRings(rings: Floats, ringCount: i32, planes: Floats, stride: i32): void {
  const r = f32x4.pmax(planes.quad(0), f32x4.splat(1e-6));
  const z = planes.quad(stride);
  const zero = f32x4.splat(0);
  let flux = zero;
  let radial = zero;
  let vertical = zero;
  for (let k = 0; k < 4 * ringCount; k += 4) {
    const a = rings.splat(k);
    const core = rings.splat(k + 2);
    const amperes = rings.splat(k + 3);
    const dr = f32x4.sub(a, r);
    const dz = f32x4.sub(z, rings.splat(k + 1));
    const gap = f32x4.add(squared(dr), squared(dz));
    const near = f32x4.pmax(gap, core);
    const product = times(2, f32x4.mul(a, r));
    const far = f32x4.add(near, times(2, product));

    const d1 = f32x4.sqrt(far);
    const d2 = f32x4.sqrt(near);
    let mean = times(0.5, f32x4.add(d1, d2));
    let other = f32x4.sqrt(f32x4.mul(d1, d2));
    let c = f32x4.div(times(0.5, product), mean);
    let sum = squared(c);
    let weight: f32 = 2;
    for (let n = 0; n < MOST_STEPS; n++) {
      const next = times(0.5, f32x4.add(mean, other));
      c = f32x4.div(times(0.25, squared(c)), next);
      sum = f32x4.add(sum, times(weight, squared(c)));
      const geometric = f32x4.mul(mean, other);
      mean = next;
      if (i32x4.all_true(f32x4.lt(c, times(5e-4, next)))) break;
      other = f32x4.sqrt(geometric);
      weight *= 2;
    }

    const share = f32x4.div(amperes, mean);
    const shareOverNear = f32x4.div(share, near);
    const wire = f32x4.mul(f32x4.mul(amperes, a), f32x4.div(f32x4.sub(near, gap), near));
    flux = f32x4.add(flux, f32x4.add(f32x4.mul(share, sum), times((1 / Math.PI) as f32, wire)));
    // 1 − E/K
    const deficit = f32x4.div(f32x4.add(product, sum), far);
    const across = f32x4.sub(f32x4.mul(product, deficit), sum);
    const spread = f32x4.sub(times(2, f32x4.mul(a, dr)), near);
    const along = f32x4.sub(times(2, f32x4.mul(a, dr)), f32x4.mul(spread, deficit));
    radial = f32x4.add(radial, f32x4.mul(f32x4.mul(shareOverNear, dz), across));
    vertical = f32x4.add(vertical, f32x4.mul(shareOverNear, along));
  }
  planes.setQuad(2 * stride, times(FLUX_SCALE, flux));
  planes.setQuad(3 * stride, f32x4.div(times(FLUX_SCALE, radial), r));
  planes.setQuad(4 * stride, times(FLUX_SCALE, vertical));
}
