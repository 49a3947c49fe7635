import { useMutation } from '@tanstack/react-query';
import { isEqual } from 'es-toolkit';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { saveScenario, type StoredScenario } from '../../../../contracts/scenarios';
import { readScenario, type Scenario } from '../../../../formats/scenario';
import { call, hasStatus } from '../../../api/client';
import { useUser } from '../../../api/session';
import { useWorkspace } from '../../workspaces';
import { fetchScenario, refreshScenarios } from '../queries';
import { draftKey, keepDraft, recallDraft } from './drafts';
import { edited, redone, undone, type Edit, type History } from './history';

export interface ScenarioDocument {
  id: string;
  history: History;
  edit: Edit;
  undo(): void;
  redo(): void;
  isChanged: boolean;
  /** Whether it opened with changes that had not been saved. */
  wasRestored: boolean;
  isSaving: boolean;
  /** Why the last save could not be made. */
  clash: 'changed' | 'deleted' | undefined;
  /** False after a clash. */
  save(): Promise<boolean>;
  /** Takes up the server's present one. Undo brings back what was here. */
  revert(): Promise<void>;
  forgetDraft(): void;
}

/** A scenario as it is being edited, against the one that is saved. */
export function useDocument(stored: StoredScenario): ScenarioDocument {
  const { id: workspaceId } = useWorkspace();
  const { id } = stored;
  const key = draftKey(useUser()?.id, id);
  const [draft] = useState(() => recallDraft(key));
  const [saved, setSaved] = useState(() => ({
    scenario: readScenario(stored.scenario),
    revision: draft?.revision ?? stored.revision,
  }));
  const [history, setHistory] = useState<History>({
    past: draft ? [saved.scenario] : [],
    present: draft?.scenario ?? saved.scenario,
    future: [],
  });
  const [clash, setClash] = useState<ScenarioDocument['clash']>();
  const { present } = history;
  const isChanged = useMemo(() => !isEqual(present, saved.scenario), [present, saved]);
  const edit = useCallback<Edit>(
    (change, gesture) => setHistory((before) => edited(before, change(before.present), gesture)),
    [],
  );

  const hasDraft = useRef(draft !== undefined);
  useEffect(() => {
    if (isChanged || hasDraft.current)
      keepDraft(key, isChanged ? { scenario: present, revision: saved.revision } : undefined);
    hasDraft.current = isChanged;
  }, [key, isChanged, present, saved]);

  const saving = useMutation({
    async mutationFn(scenario: Scenario): Promise<boolean> {
      try {
        const { revision } = await call(saveScenario, {
          params: { workspaceId, scenarioId: id },
          body: { scenario, revision: saved.revision },
        });
        setSaved({ scenario, revision });
        void refreshScenarios(workspaceId);
        return true;
      } catch (error) {
        if (!hasStatus(error, 404, 409)) throw error;
        setClash(hasStatus(error, 409) ? 'changed' : 'deleted');
        return false;
      }
    },
  });

  return {
    ...{ id, history, edit, isChanged, clash },
    undo: () => setHistory(undone),
    redo: () => setHistory(redone),
    wasRestored: isChanged && present === draft?.scenario,
    isSaving: saving.isPending,
    save: async () => !isChanged || saving.mutateAsync(present),
    async revert() {
      const latest = await fetchScenario(workspaceId, id);
      const scenario = readScenario(latest.scenario);
      setSaved({ scenario, revision: latest.revision });
      setClash(undefined);
      edit(() => scenario);
    },
    forgetDraft: () => keepDraft(key, undefined),
  };
}
