import type { Store } from '../../../src/store/store';
import { insertWorkspaceTwin } from '../../../src/store/workspaceTwins';
import { loadMachine, loadPresets } from '../../../src/twins';

const machine = await loadMachine('isttok2024');
const presets = await loadPresets('isttok2024');
const MACHINES = '/workspaces/:workspaceId/machines';

export const rules = {
  [`GET ${MACHINES}/`]: ['reader', 200],
  [`POST ${MACHINES}/`]: ['editor', 201, () => ({ ...machine, presets })],
  [`GET ${MACHINES}/:machineKey/`]: ['reader', 200],
  [`DELETE ${MACHINES}/:machineKey/`]: ['editor', 204],
};

export async function seed({ db }: Store, { workspaceId }: { workspaceId: string }) {
  return { machineKey: (await insertWorkspaceTwin(db, workspaceId, machine, presets)).key };
}
