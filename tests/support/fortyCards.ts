import { GRAPH_TEMPLATES } from '../../src/graphs/catalogue';
import type { FreeGraph } from '../../src/graphs/freeGraph';
import type { Person } from './client';

export const CARDS = 40;
/** Holds them all at once. */
export const TALL_WINDOW = { width: 1440, height: 3100 };

/** The figures of `npm run bench -- fortyCards` are for these, of every kind. */
const SHOWN =
  `MEP TCV TCC TCL PBP MCE XP1PE XP2PE IP VLOOP PLASMA_RESISTANCE BETAP LI Q0 Q95 KAPPA TRI IS_DIVERTED RMAXIS ZMAXIS GAMMA
  EDENS ETEMP ITEMP Q CD_PLASMA CD_OH CD_BOOTSTRAP CD_CD CD_TOTAL COIL_CURRENTS PASSIVE_CURRENTS FLUX_LOOPS PROBES`.split(
    /\s+/,
  );

/** Lays those out in four low columns, with flux maps of an output file as free graphs to make up forty. */
export async function keepFortyCards(user: Person): Promise<void> {
  const flux = (name: string, unit: string) => ({ source: `/NSFS/OUTPUT/PSIRZ/${name}`, unit });
  const maps = Array.from({ length: CARDS - SHOWN.length }, (_, i): FreeGraph => ({
    version: 1,
    id: `free-${i}`,
    name: `Flux ${i + 1}`,
    value: flux('data', 'Wb'),
    axes: [
      { role: 'frame', ...flux('dim_0', 'ms') },
      { role: 'y', ...flux('dim_1', 'm') },
      { role: 'x', ...flux('dim_2', 'm') },
    ],
  }));
  const hiddenGraphs = GRAPH_TEMPLATES.map(({ id }) => id).filter((id) => !SHOWN.includes(id));
  const layout = { columns: 4, cellAspectRatio: 1, hiddenGraphs, freeGraphs: { [user.workspaceId]: maps } };
  await user.ok('PUT /me/preferences/', {
    preferences: JSON.stringify({ graphLayoutSettings: JSON.stringify(layout) }),
  });
}
