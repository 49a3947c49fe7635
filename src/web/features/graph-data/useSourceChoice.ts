import { useMutation, useQueries, useQueryClient } from '@tanstack/react-query';
import { compact, union } from 'es-toolkit';
import { useState } from 'react';
import { coordinateVariables } from '../../../graphs/mappingRules';
import type { GraphTemplate, GraphVariable, VariableName } from '../../../graphs/template';
import type { Source } from '../../../model/files/source';
import { useWorkspace } from '../workspaces';
import type { Hint } from './coordinateHints';
import {
  bringsCoordinates,
  entryOf,
  ownCoordinate,
  plottedVariables,
  withCoordinates,
  withoutBelongings,
  withSource,
  type Draft,
} from './mappingDraft';
import type { GraphFile } from './queries';
import { detailsQuery } from './readers';
import { isDataset } from './sourceText';

/** Of the look-up of a dataset's coordinates. A mapping is not whole until it has ended. */
export const FILLING = ['filling coordinates'];

export interface SourceChoice {
  choose(variable: GraphVariable, source: Source | null): void;
  /** For a draft that is replaced as a whole. */
  reset(): void;
  /** Whether it is empty because it went with a dataset that has been replaced. */
  wasEmptied(variable: GraphVariable): boolean;
  /** The coordinate that the file gives the plotted dataset, where another dataset is chosen for it. */
  rivalOf(variable: GraphVariable): Hint;
}

/** Keeps a draft's coordinates with the dataset that it plots. */
export function useSourceChoice(
  file: GraphFile,
  template: GraphTemplate,
  draft: Draft,
  onChange: (change: (draft: Draft) => Draft) => void,
): SourceChoice {
  const [workspaceId, client] = [useWorkspace().id, useQueryClient()];
  const [chosen, setChosen] = useState<readonly VariableName[]>([]);
  const [emptied, setEmptied] = useState<readonly VariableName[]>([]);
  const plotted = draft.filter(({ variable }) => plottedVariables(template).includes(variable));
  const described = useQueries({
    queries: plotted.map(({ source }) => detailsQuery(workspaceId, file, source)),
  });

  const filling = useMutation({
    mutationKey: FILLING,
    // Without an answer, the coordinates are left to the user.
    meta: { showsOwnError: true },
    async mutationFn({ name, path, before }: { name: VariableName; path: string; before: Draft }) {
      const details = await client.fetchQuery(detailsQuery(workspaceId, file, path));
      onChange((last) =>
        entryOf(last, name)?.source === path ? withCoordinates(last, template, details, before) : last,
      );
    },
  });

  return {
    choose(variable, source) {
      const name = variable.variable;
      const replaces = bringsCoordinates(template, name) && entryOf(draft, name) !== undefined;
      const rest = (all: Draft): Draft => (replaces ? withoutBelongings(all, template, chosen) : all);
      onChange((last) => withSource(rest(last), variable, source));
      const lost = draft.filter((entry) => !rest(draft).includes(entry)).map((entry) => entry.variable);
      setEmptied(union(emptied, lost).filter((each) => each !== name));
      setChosen([...chosen.filter((each) => each !== name), ...(source ? [name] : [])]);
      if (source && bringsCoordinates(template, name))
        filling.mutate({ name, path: source.path, before: draft });
    },
    reset() {
      setChosen([]);
      setEmptied([]);
    },
    wasEmptied: ({ variable }) =>
      emptied.includes(variable) && !entryOf(draft, variable) && !filling.isPending,
    rivalOf(variable) {
      const path = entryOf(draft, variable.variable)?.source;
      const isCoordinate = coordinateVariables(template).includes(variable);
      if (!path || !isDataset({ path }) || !isCoordinate) return null;
      const own = compact(described.map(({ data }) => data && ownCoordinate(data, variable)));
      return own.some(({ source }) => source === path) ? null : (own[0] ?? null);
    },
  };
}
