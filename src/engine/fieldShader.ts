export const WORKGROUP_SIZE = 64;

/** One invocation sums every ring at one point. wasm/field/index.ts explains the formulae. */
export const FIELD_SHADER = /* wgsl */ `
struct Ring { r: f32, z: f32, core: f32, amperes: f32 }

@group(0) @binding(0) var<storage, read> rings: array<Ring>;
@group(0) @binding(1) var<storage, read> radii: array<f32>;
@group(0) @binding(2) var<storage, read> heights: array<f32>;
// All fluxes, then all radial fields, then all vertical ones.
@group(0) @binding(3) var<storage, read_write> values: array<f32>;

const PI = 3.14159265;
const FLUX_SCALE = PI * 1e-7;

@compute @workgroup_size(${WORKGROUP_SIZE})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let count = arrayLength(&radii);
  if (id.x >= count) { return; }
  let r = max(radii[id.x], 1e-6);
  let z = heights[id.x];
  var total = vec3f();
  for (var k = 0u; k < arrayLength(&rings); k++) {
    let ring = rings[k];
    let dr = ring.r - r;
    let dz = z - ring.z;
    let gap = dr * dr + dz * dz;
    let near = max(gap, ring.core);
    let product = 2 * ring.r * r;
    let far = near + 2 * product;

    var mean = 0.5 * (sqrt(far) + sqrt(near));
    var other = sqrt(sqrt(far * near));
    var c = 0.5 * product / mean;
    var sum = c * c;
    for (var weight = 2.0; weight <= 32.0; weight *= 2) {
      let next = 0.5 * (mean + other);
      other = sqrt(mean * other);
      mean = next;
      c = 0.25 * c * c / mean;
      sum += weight * c * c;
    }

    let deficit = (product + sum) / far;
    let lever = 2 * ring.r * dr;
    total += ring.amperes * vec3f(
      sum / mean + ring.r * (near - gap) / (PI * near),
      dz * (product * deficit - sum) / (mean * near),
      (lever - (lever - near) * deficit) / (mean * near),
    );
  }
  values[id.x] = FLUX_SCALE * total.x;
  values[count + id.x] = FLUX_SCALE * total.y / r;
  values[2 * count + id.x] = FLUX_SCALE * total.z;
}`;
