import type { RunReport } from '../library/report';
import { quantity } from '../model/text/digits';
import { resultsJson } from '../model/text/json';
import { describeDerivedDensity } from '../solver/messages';
import type { OutParams } from '../solver/results';
import type { RunOptions } from './options';

function summary(final: OutParams): string[] {
  const shown = (value: number | null): string =>
    value === null ? '–' : String(Number(value.toPrecision(4)));
  const rows = [
    ['time', quantity(final.time!, 's', 4)],
    ['plasma current', quantity(final.ip!, 'A', 4)],
    ['magnetic axis', `R ${final.rmaxis?.toFixed(4)} m, Z ${final.zmaxis?.toFixed(4)} m`],
    [
      'shape',
      `${final.is_diverted ? 'diverted' : 'limited'}, elongation ${shown(final.kappa)}, triangularity ${shown(final.tri)}`,
    ],
    ['q95, li, βp', [final.q95, final.li, final.betap].map((value) => shown(value)).join(', ')],
    [
      'βN, H98, n/nG',
      [final.betan, final.h98, final.greenwald_fraction].map((value) => shown(value)).join(', '),
    ],
    ['confinement', `${final.is_h_mode ? 'H' : 'L'}-mode, ${quantity(final.stored_energy!, 'J')}`],
    ...(final.power_fusion
      ? [['fusion', `${quantity(final.power_fusion, 'W')}, Q ${shown(final.fusion_gain)}`]]
      : []),
    ['central Te, Ti', `${shown(final.etemp[0])} eV, ${shown(final.itemp[0])} eV`],
  ];
  return rows.map(([name, value]) => `  ${name.padEnd(16)}${value}`);
}

/** Results go to standard output; warnings and the reason for a failure go to standard error. */
export function printReport(report: RunReport, { json, output }: RunOptions, isWritten: boolean): void {
  const { status, steps, reason, warnings, derived_density: density, final } = report;
  for (const warning of warnings) console.error(`warning: ${warning}`);
  if (json) {
    console.log(resultsJson(report));
  } else if (final) {
    const count = `${steps} ${steps === 1 ? 'step' : 'steps'}`;
    console.log(status === 'done' ? `Done: ${count}. At the last:` : `Stopped after ${count}. At the last:`);
    console.log(summary(final).join('\n'));
    if (density !== null) console.log(describeDerivedDensity(density));
    if (isWritten) console.log(`Wrote ${output}.`);
    else if (output === undefined) console.log('No file was written; -o FILE.h5 keeps the results.');
  }
  if (reason) console.error(reason.replace(/^/gm, 'error: '));
}
