import { isEqual, sortBy, uniq } from 'es-toolkit';
import type { Equilibrium } from '../../solver/equilibrium';
import { refuseGeqdsk } from './parse';
import { readGeqdsk } from './read';

export interface GeqdskSeries {
  equilibria: Equilibrium<number[]>[];
  notes: string[];
}

/** The files of one shot, in the order of their times. Throws an `InputError` unless each has a time of its own. */
export function readGeqdskSeries(files: readonly { name: string; text: string }[]): GeqdskSeries {
  const read = sortBy(
    files.map(({ name, text }) => ({ name, ...readGeqdsk(text, name) })),
    [({ equilibrium }) => equilibrium.time],
  );
  read.forEach(({ name, facts }, i) => {
    if (read.length > 1 && facts.time === null)
      refuseGeqdsk(
        name,
        'states no time. Name it as EFIT does, with the milliseconds after the shot: g123456.01500.',
      );
    if (i > 0 && facts.time === read[i - 1].facts.time)
      refuseGeqdsk(name, `has the same time as ${read[i - 1].name}.`);
    if (!isEqual([facts.grid, facts.domain], [read[0].facts.grid, read[0].facts.domain]))
      refuseGeqdsk(name, `has another grid than ${read[0].name}, so they make no series.`);
  });
  return {
    equilibria: read.map(({ equilibrium }) => equilibrium),
    notes: uniq(read.flatMap(({ facts }) => facts.notes)),
  };
}
