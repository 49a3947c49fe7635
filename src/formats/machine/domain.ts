// Where the solver's grid lies round a limiter.
import { boundsOf, type Outline } from '../../model/geometry/outline';
import type { Machine } from '../../model/machine';
import { rounded } from '../../model/text/digits';

type Domain = Machine['domain'];

/** Of the coarser grid that a run may use. */
const CELLS = 64;
/** Interpolation at the limiter reads nodes up to two cells beyond it. */
const LEAST_MARGIN_CELLS = 1.75;
const MARGIN_CELLS = 4;
/** A limiter that spans less of the grid than this leaves the plasma too few cells. */
const LEAST_SPAN = 0.3;

/** How a domain fails the solver, if it does. */
export function domainFault(domain: Domain, limiter: Outline): 'outside' | 'tight' | 'coarse' | undefined {
  const { left, right, bottom, top } = boundsOf(limiter);
  const [width, height] = [domain.r_max - domain.r_min, domain.z_max - domain.z_min];
  const gaps = [left - domain.r_min, domain.r_max - right, bottom - domain.z_min, domain.z_max - top];
  if (gaps.some((gap) => gap < 0)) return 'outside';
  if (gaps.some((gap, i) => gap < (LEAST_MARGIN_CELLS * (i < 2 ? width : height)) / CELLS)) return 'tight';
  return right - left < LEAST_SPAN * width || top - bottom < LEAST_SPAN * height ? 'coarse' : undefined;
}

/** The grid must stay clear of R = 0, so this is too tight for a limiter that nearly touches the axis. */
export function domainRound(limiter: Outline): Domain {
  const { left, right, bottom, top } = boundsOf(limiter);
  const [marginR, marginZ] = [right - left, top - bottom].map(
    (span) => (span * MARGIN_CELLS) / (CELLS - 2 * MARGIN_CELLS),
  );
  return {
    r_min: rounded(Math.max(left - marginR, left / 4), 6),
    r_max: rounded(right + marginR, 6),
    z_min: rounded(bottom - marginZ, 6),
    z_max: rounded(top + marginZ, 6),
  };
}
