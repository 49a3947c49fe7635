import type { Listing } from '../../../hdf5/listEntries';
import type { DataFile } from '../../../hdf5/openDataFile';
import { OUTPUT_GROUP } from '../../../hdf5/output/format';
import { OutOfTime } from '../../../hdf5/read/context';
import { GRAPH_TEMPLATES } from '../../catalogue';
import type { IndexEntry } from '../../../model/files/fileIndex';
import type { AutoMap, CheckedMapping } from '../../mapping';
import type { GraphTemplate } from '../../template';
import { checkMapping } from '../checkMapping';
import type { Reader } from '../quantity';
import type { Candidates } from './candidate';
import { imasCandidates } from './imas';
import { imasFinder } from './imasPaths';
import { nameCandidates } from './names';
import { nsfsimCandidates } from './nsfsim';

const MOST_NUMBERED_LISTED = 32;

export function firstFitting(
  reader: Reader,
  template: GraphTemplate,
  candidates: Candidates,
): CheckedMapping | undefined {
  try {
    for (const input of candidates(template)) {
      const check = checkMapping(reader, template, input);
      if (!('problems' in check)) return check;
    }
  } catch (error) {
    // Whatever is odd about one graph's datasets, the file and its other graphs are still of use.
    if (error instanceof OutOfTime) throw error;
  }
  return undefined;
}

/** What a search needs of a file's listing. Of a long run of numbered groups, that is the first. */
export function listForSearch(file: DataFile, hasTime?: () => boolean): Listing {
  let hasSkipped = false;
  const { entries, complete } = file.list(hasTime, (names) => {
    if (names.length <= MOST_NUMBERED_LISTED || !names.every((name) => /^\d+$/.test(name))) return names;
    hasSkipped = true;
    return names.slice(0, 1);
  });
  return { entries, complete: complete && !hasSkipped };
}

/**
 * Looks for a file's graphs for as long as `hasTime` allows, and the next time goes on from there. Every mapping
 * passes the same check as one made by hand.
 */
export function mappingSearch(
  reader: Reader,
  entries: readonly IndexEntry[],
): (hasTime: () => boolean) => AutoMap {
  const { file } = reader;
  const certain: AutoMap['certain'] = {};
  const guessed: AutoMap['guessed'] = {};
  const stepsOf = (candidates: Candidates, found: AutoMap['certain']): (() => void)[] =>
    GRAPH_TEMPLATES.map((template) => () => {
      const isWanted = found === certain || Object.keys(certain).length === 0;
      const mapping = isWanted && firstFitting(reader, template, candidates);
      if (mapping) found[template.id] = mapping;
    });
  const find = imasFinder(file, entries);
  const isNsfsim = entries.some(({ path }) => path === OUTPUT_GROUP);
  const known = isNsfsim ? nsfsimCandidates(file) : find && imasCandidates(file, find);
  const steps = [
    ...(known ? stepsOf(known, certain) : []),
    ...stepsOf(nameCandidates(file, entries), guessed),
  ];

  return (hasTime) => {
    while (steps.length > 0 && file.finishes(hasTime, steps[0])) {
      steps.shift();
      if (!hasTime()) break;
    }
    return { certain, guessed, surveys: file.surveys, complete: steps.length === 0 };
  };
}
