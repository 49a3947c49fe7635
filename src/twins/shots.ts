/** Measured signals to try a reconstruction and a replay on. */
export const EXAMPLE_SHOT = {
  name: 'DIII-D 186610',
  twin: 'd3d2024',
  credit:
    "Measured on DIII-D in shot 186610. The figures are from EFIT's test inputs: github.com/gafusion/EFIT, commit b650b5c, test/DIIID/efit01 (Apache-2.0). All four times have the standard errors of 2.4 s.",
  load: async (): Promise<object[]> => (await import('./shots/d3d-186610.json')).default,
};
