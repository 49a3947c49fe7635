import { z } from 'zod';

const Names = z.array(z.string());
const Matrix = z.array(z.array(z.number()));

const Ranges = z.array(z.array(z.number().nullable()));

/** dx/dt = A·x + B·u + E·w and y = C·x + D·u + F·w, for departures from the run as it would go without u and w. */
export const LinearModel = z.object({
  time: z.number().describe('Of the state about which the model holds [s].'),
  state_names: Names.describe(
    'The flux that each circuit links: coils, wall segments, then plasma shells. Last, each supply that lags.',
  ),
  state_units: Names,
  input_names: Names.describe('The coils, in the order of `signals`.'),
  input_units: Names,
  output_names: Names.describe('As in `out_params`. An item of a list is written like `loops.PSF1A`.'),
  output_units: Names,
  disturbance_names: Names.describe('What w changes at fixed linked flux: βp and li.'),
  input_delays: z.array(z.number()).describe('Of each supply, by which u is late [s].'),
  supplies: z
    .object({ current: Ranges, voltage: Ranges, slew: z.array(z.number().nullable()) })
    .describe(
      'For each coil, the least and most amperes per turn and volts, and the most V/s; null for no limit.',
    ),
  A: Matrix,
  B: Matrix,
  C: Matrix,
  D: Matrix,
  E: Matrix,
  F: Matrix,
  y0: z.array(z.number()).describe('The outputs at this state.'),
  notes: z.array(z.string()).describe('What the model leaves out for this run.'),
});
export type LinearModel = z.infer<typeof LinearModel>;
