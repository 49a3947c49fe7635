import { once, pick } from 'es-toolkit';
import type { GraphDataQuery } from '../../contracts/graphs';
import type { Listing } from '../../hdf5/listEntries';
import { timeLimit } from '../../hdf5/timeLimit';
import type { SourceList } from '../../model/files/source';
import type { FileSurveys } from '../../model/files/surveys';
import type { AutoMap, CheckedMapping, MappingEntry, MappingInput } from '../mapping';
import { listForSearch, mappingSearch } from './autoMap/autoMap';
import { adaptMapping, checkMapping, type MappingCheck } from './checkMapping';
import { templateOf, type FileGraphs } from './fileGraphs';
import { graphReply, type GraphReply } from './graphReply';
import { listSources } from './listSources';

/** What the server asks of a stored file. */
export interface Questions {
  data(graphId: string, mapping: MappingEntry[], query: GraphDataQuery): GraphReply;
  sources(): SourceList;
  check(graphId: string, input: MappingInput): MappingCheck;
  /** Each call goes on where the last ran out of time. */
  autoMap(): AutoMap;
  list(): Listing;
  /** Without the series, if it is short or cannot be surveyed in time. */
  survey(path: string): FileSurveys;
  /** For each graph, the first candidate that fits, by its place in the list. */
  adapt(
    candidates: { graph: string; checked: CheckedMapping }[],
  ): { index: number; mapping: MappingEntry[] }[];
}

export function serverQuestions(graphs: FileGraphs, searchMs: number): Questions {
  const { file } = graphs;
  const search = once(() => mappingSearch(graphs, listForSearch(file).entries));
  let sources: SourceList | undefined;
  return {
    data: (template, mapping, query) =>
      graphReply(graphs.plan({ template, mapping }), templateOf(template), mapping, query),
    sources: () => (sources?.complete ? sources : (sources = listSources(file, timeLimit(searchMs)))),
    check: (graphId, input) => checkMapping(graphs, templateOf(graphId), input),
    autoMap: () => search()(timeLimit(searchMs)),
    list: () => file.list(timeLimit(searchMs)),
    survey(path) {
      file.finishes(timeLimit(searchMs), () => file.describe({ path }, { withAxes: false }));
      return { groups: {}, series: pick(file.surveys.series, [path]) };
    },
    adapt(candidates) {
      const hasTime = timeLimit(searchMs);
      const fitted = new Set<string>();
      return candidates.flatMap(({ graph, checked }, index) => {
        const mapping = !fitted.has(graph) && hasTime() && adaptMapping(graphs, templateOf(graph), checked);
        if (!mapping) return [];
        fitted.add(graph);
        return { index, mapping };
      });
    },
  };
}
