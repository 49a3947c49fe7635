import { z } from 'zod';

const Names = z.array(z.string());
const Matrix = z.array(z.array(z.number()));

/** dx/dt = A·x + B·u and y = C·x + D·u, for departures from the run as it would go without u. */
export const LinearModel = z.object({
  time: z.number().describe('Of the state about which the model holds [s].'),
  state_names: Names.describe('The flux that each circuit links: coils, wall segments, then plasma shells.'),
  state_units: Names,
  input_names: Names.describe('The coils, in the order of `signals`.'),
  input_units: Names,
  output_names: Names.describe('As in `out_params`. An item of a list is written like `loops.PSF1A`.'),
  output_units: Names,
  A: Matrix,
  B: Matrix,
  C: Matrix,
  D: Matrix,
  y0: z.array(z.number()).describe('The outputs at this state.'),
  notes: z.array(z.string()).describe('What the model leaves out for this run.'),
});
export type LinearModel = z.infer<typeof LinearModel>;
