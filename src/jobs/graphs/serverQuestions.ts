import { once } from 'es-toolkit';
import type { GraphDataQuery } from '../../model/api/graphs';
import type { IndexEntry } from '../../model/fileIndex';
import type { AutoMap, CheckedMapping, MappingEntry, MappingInput } from '../../model/graphs/mapping';
import type { SourceList } from '../../model/graphs/source';
import { timeLimit } from '../timeLimit';
import { autoMap } from './autoMap/autoMap';
import { adaptMapping, checkMapping, type MappingCheck } from './checkMapping';
import { templateOf, type FileGraphs } from './fileGraphs';
import { graphReply, type GraphReply } from './graphReply';
import { listSources } from './listSources';

/** What the server asks of a stored file. */
export interface Questions {
  data(graphId: string, mapping: MappingEntry[], query: GraphDataQuery): GraphReply;
  sources(): SourceList;
  check(graphId: string, input: MappingInput): MappingCheck;
  autoMap(entries: IndexEntry[], skipped: string[]): AutoMap;
  /** For each graph, the first candidate that fits, by its place in the list. */
  adapt(
    candidates: { graph: string; checked: CheckedMapping }[],
  ): { index: number; mapping: MappingEntry[] }[];
}

export function serverQuestions(graphs: FileGraphs, searchMs: number): Questions {
  return {
    data: (template, mapping, query) =>
      graphReply(graphs.plan({ template, mapping }), templateOf(template), mapping, query),
    sources: once(() => listSources(graphs.file, timeLimit(searchMs))),
    check: (graphId, input) => checkMapping(graphs, templateOf(graphId), input),
    autoMap: (entries, skipped) => autoMap(graphs, entries, timeLimit(searchMs), skipped),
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
