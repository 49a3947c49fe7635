import { insertController } from '../../../src/store/controllers';
import type { Store } from '../../../src/store/store';

const CONTROLLERS = '/workspaces/:workspaceId/controllers';
const controller = () => ({
  name: crypto.randomUUID(),
  digital_twin: 'd3d2024',
  settings: { controllers: { shape: {} } },
});

export const rules = {
  [`GET ${CONTROLLERS}/`]: ['reader', 200],
  [`POST ${CONTROLLERS}/`]: ['editor', 201, controller],
  [`GET ${CONTROLLERS}/:controllerId/`]: ['reader', 200],
  [`DELETE ${CONTROLLERS}/:controllerId/`]: ['editor', 204],
};

export async function seed({ db }: Store, { workspaceId }: { workspaceId: string }) {
  return { controllerId: (await insertController(db, workspaceId, controller()))!.id };
}
