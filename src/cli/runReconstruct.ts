import { omit } from 'es-toolkit';
import type { ReconstructedSlice } from '../library';
import { LIMITS_OF_MAGNETICS, reconstructOn } from '../library/shots';
import { quantity, withError } from '../model/text/digits';
import { chooseMachine } from './chooseMachine';
import { readJsonFile, writeWhole } from './files';
import type { ReconstructOptions } from './options';
import { ProgressBar } from './progress';
import { table } from './terminalText';

const COLUMNS = {
  ip: 'Ip (A)',
  rgeo: 'R (m)',
  aminor: 'a (m)',
  kappa: 'κ',
  q95: 'q95',
  betap: 'βp',
  li: 'li',
} as const;

function rowOf({ time, figures, errors, chi2, residuals }: ReconstructedSlice): string[] {
  const cells = (Object.keys(COLUMNS) as (keyof typeof COLUMNS)[]).map((name) =>
    withError(figures[name], errors?.[name] ?? 0),
  );
  return [quantity(time, 's', 6), ...cells, `${chi2.toFixed(0)} of ${residuals.length}`];
}

export async function runReconstruct(path: string, options: ReconstructOptions): Promise<void> {
  const chosen = await chooseMachine(options);
  const warnings = [...chosen.warnings];
  const signals = await readJsonFile(path, warnings);
  const bar = new ProgressBar(
    Array.isArray(signals) ? signals.length : 1,
    process.stderr,
    undefined,
    'times',
  );
  const { slices, shot } = await reconstructOn(chosen, signals, {
    errors: options.errors,
    without: options.without,
    onProgress: (share) => bar.update(Math.round(share * [signals].flat().length)),
  });
  bar.clear();
  const found = slices.flatMap((slice) => ('reason' in slice ? [] : slice));
  if (found.length < slices.length) process.exitCode = 1;
  if (options.output !== undefined && shot) {
    const { imasBytes } = await import('../hdf5/output/imas');
    await writeWhole(
      options.output,
      [path, options.machine],
      await imasBytes(shot, /\.nc$/i.test(options.output) ? 'netcdf' : 'omas'),
    );
  }
  if (options.json)
    return console.log(
      JSON.stringify({
        warnings,
        slices: slices.map((slice) => ('reason' in slice ? slice : omit(slice, ['equilibrium']))),
      }),
    );
  if (found.length > 0)
    console.log(
      `${table([['TIME', ...Object.values(COLUMNS), 'χ²'], ...found.map(rowOf)])}\n${LIMITS_OF_MAGNETICS}`,
    );
  for (const warning of warnings) console.error(`warning: ${warning}`);
  for (const slice of slices) {
    if ('reason' in slice) console.error(`error: ${slice.reason}`);
    else
      for (const warning of slice.warnings)
        console.error(`warning: At ${quantity(slice.time, 's', 6)}, ${warning}`);
  }
}
