import type { MappingEntry } from '../../../src/graphs/mapping';
import { INDEX_SOURCE } from '../../../src/model/files/source';
import { storeAutoMap } from '../../../src/store/graphMappings';
import type { Store } from '../../../src/store/store';

const FILE = '/workspaces/:workspaceId/files/:fileId';

export const rules = {
  [`GET ${FILE}/mappings/`]: ['reader', 200],
  [`GET ${FILE}/sources/`]: ['reader', 200],
  [`GET ${FILE}/mapping_offers/`]: ['reader', 200],
  [`GET ${FILE}/graphs/:graphId/`]: ['reader', 200],
  [`GET ${FILE}/graphs/:graphId/map/`]: ['reader', 200],
  [`POST ${FILE}/graphs/:graphId/map/`]: ['editor', 200, () => []],
  [`GET ${FILE}/graphs/:graphId/map/automatic/`]: ['reader', 200],
  [`POST ${FILE}/graphs/:graphId/map/automatic/`]: ['editor', 200],
  [`GET ${FILE}/surveys/`]: ['reader', 200],
};

export async function seed({ db }: Store, { fileId }: { fileId: string }) {
  const mapping: MappingEntry[] = [
    { variable: 'x', source: INDEX_SOURCE, source_unit: null },
    { variable: 'y', source: '/ip', source_unit: 'A' },
  ];
  await storeAutoMap(db, fileId, {
    certain: { IP: { mapping, statedUnits: {} } },
    guessed: {},
    complete: true,
  });
  return { graphId: 'IP' };
}
