import { OUTPUT_GROUP } from '../../../hdf5/output/format';
import type { IndexEntry } from '../../../model/fileIndex';
import { GRAPH_TEMPLATES } from '../../../model/graphs/catalogue';
import type { AutoMap, CheckedMapping } from '../../../model/graphs/mapping';
import type { GraphTemplate } from '../../../model/graphs/template';
import { checkMapping } from '../checkMapping';
import type { Reader } from '../quantity';
import type { Candidates } from './candidate';
import { imasCandidates } from './imas';
import { imasFinder } from './imasPaths';
import { nameCandidates } from './names';
import { nsfsimCandidates } from './nsfsim';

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
  } catch {
    // Whatever is odd about one graph's datasets, the file and its other graphs are still of use.
  }
  return undefined;
}

/** Every mapping passes the same check as one made by hand. `skipped` graphs are not looked for. */
export function autoMap(
  reader: Reader,
  entries: readonly IndexEntry[],
  hasTime: () => boolean,
  skipped: readonly string[] = [],
): AutoMap {
  const { file } = reader;
  const find = imasFinder(file, entries);
  const isNsfsim = entries.some(({ path }) => path === OUTPUT_GROUP);
  const known = isNsfsim ? nsfsimCandidates(file) : find && imasCandidates(find);
  const result: AutoMap = { certain: {}, guessed: {}, complete: true };

  function search(candidates: Candidates, found: AutoMap['certain']): void {
    for (const template of GRAPH_TEMPLATES.filter(({ id }) => !skipped.includes(id))) {
      result.complete &&= hasTime();
      const mapping = result.complete && firstFitting(reader, template, candidates);
      if (mapping) found[template.id] = mapping;
    }
  }
  if (known) search(known, result.certain);
  if (Object.keys(result.certain).length + skipped.length === 0)
    search(nameCandidates(file, entries), result.guessed);
  return result;
}
