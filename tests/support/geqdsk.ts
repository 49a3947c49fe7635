const MU0 = 4e-7 * Math.PI;

/** Reads by column, as Fortran does. */
export function parseGeqdsk(text: string) {
  const [header, ...lines] = text.split('\n');
  const [nw, nh] = [52, 56].map((column) => Number(header.slice(column, column + 4)));
  const take = (count: number, width = 16) => {
    if (count === 0) return [];
    const fields = lines
      .splice(0, Math.ceil(count / 5))
      .join('')
      .match(new RegExp(`.{${width}}`, 'g'))!;
    if (fields.length !== count) throw new Error(`Expected ${count} numbers, found ${fields.length}.`);
    return fields.map(Number);
  };
  const points = (count: number) => {
    const flat = take(2 * count);
    return Array.from({ length: count }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);
  };
  const [rdim, zdim, rcentr, rleft, zmid, rmaxis, zmaxis, simag, sibry, bcentr, current] = take(20);
  const [fpol, pres, ffprim, pprime, psirz, qpsi] = [nw, nw, nw, nw, nw * nh, nw].map((count) => take(count));
  const [boundary, limiter] = take(2, 5).map(points);
  return {
    header,
    nw,
    nh,
    rdim,
    zdim,
    rcentr,
    rleft,
    zmid,
    rmaxis,
    zmaxis,
    simag,
    sibry,
    bcentr,
    current,
    fpol,
    pres,
    ffprim,
    pprime,
    psirz,
    qpsi,
    boundary,
    limiter,
  };
}
export type Geqdsk = ReturnType<typeof parseGeqdsk>;

/** Bilinear. */
export function psiAt(g: Geqdsk, r: number, z: number) {
  const x = ((r - g.rleft) / g.rdim) * (g.nw - 1);
  const y = ((z - g.zmid) / g.zdim + 0.5) * (g.nh - 1);
  const row = (j: number) => {
    const i = j * g.nw + Math.floor(x);
    return g.psirz[i] + (g.psirz[i + 1] - g.psirz[i]) * (x % 1);
  };
  return row(Math.floor(y)) * (1 - (y % 1)) + row(Math.floor(y) + 1) * (y % 1);
}

/** Ampère's law with COCOS 1's B = ∇φ × ∇ψ. A positive current's field runs clockwise, against the boundary. */
export function enclosedCurrent(g: Geqdsk) {
  const [dr, dz] = [g.rdim / (g.nw - 1), g.zdim / (g.nh - 1)];
  return g.boundary.slice(1).reduce((sum, [r2, z2], i) => {
    const [r1, z1] = g.boundary[i];
    const [r, z] = [(r1 + r2) / 2, (z1 + z2) / 2];
    const br = (psiAt(g, r, z + dz / 2) - psiAt(g, r, z - dz / 2)) / dz / r;
    const bz = -(psiAt(g, r + dr / 2, z) - psiAt(g, r - dr / 2, z)) / dr / r;
    return sum - (br * (r2 - r1) + bz * (z2 - z1)) / MU0;
  }, 0);
}

/** The area integral of COCOS 1's j = −(R p′ + FF′/(μ0 R)), over wedges from the axis to the boundary. */
export function currentOfProfiles(g: Geqdsk) {
  const rings = 100;
  let total = 0;
  g.boundary.slice(1).forEach((end, i) => {
    const [[r1, z1], [r2, z2]] = [g.boundary[i], end].map(([r, z]) => [r - g.rmaxis, z - g.zmaxis]);
    for (let ring = 0.5; ring < rings; ring++) {
      const share = ring / rings;
      const [r, z] = [g.rmaxis + (share * (r1 + r2)) / 2, g.zmaxis + (share * (z1 + z2)) / 2];
      const psiNorm = (psiAt(g, r, z) - g.simag) / (g.sibry - g.simag);
      const k = Math.min(g.nw - 1, Math.max(0, Math.round(psiNorm * (g.nw - 1))));
      total -= ((r * g.pprime[k] + g.ffprim[k] / (MU0 * r)) * (r1 * z2 - r2 * z1) * share) / rings;
    }
  });
  return total;
}
