import { authorize } from '../api/access';
import type { Routes } from '../api/serve';
import { ApiError, notFound, refusal } from '../model/api/errors';
import {
  listMappingOffers,
  listMappings,
  listSources,
  readGraphData,
  readMapping,
  saveMapping,
} from '../model/api/graphs';
import { findTemplate, GRAPH_TEMPLATES } from '../model/graphs/catalogue';
import { AUTO_MAP_VERSION, type FileMappings } from '../model/graphs/mapping';
import { SPECIAL_SOURCES, specialSourcesFor } from '../model/graphs/mappingRules';
import type { GraphTemplate } from '../model/graphs/template';
import { findFile, indexOfFile, type FileRow } from '../store/files';
import { mappingsOf, offerCandidates, storeAutoMap, storeMapping } from '../store/graphMappings';
import { fileReaders } from './fileReaders';

function templateAt({ graphId }: { graphId: string }): GraphTemplate {
  const template = findTemplate(graphId);
  if (!template) throw notFound('Graph');
  return template;
}

/** The routes of graphs that read a file. `reader` is the script of their worker. */
export function graphDataRoutes(reader: URL): Routes {
  return (serve, { store, settings }) => {
    const { db, blobs } = store;
    const ask = fileReaders(reader, blobs, settings.FILE_CHECK_SECONDS * 1000);

    async function fileAt(params: { workspaceId: string; fileId: string }): Promise<FileRow> {
      const file = await findFile(db, params.workspaceId, params.fileId);
      if (!file) throw notFound('File');
      return file;
    }

    /** A file from an earlier release, or one too intricate to map while its uploader waited, is looked at until that finds no more. */
    async function currentMappings(file: FileRow): Promise<FileMappings> {
      if (file.auto_map_version < AUTO_MAP_VERSION) {
        const entries = (await indexOfFile(db, file.id))?.entries ?? [];
        const found = await ask(file, 'autoMap', entries, JSON.parse(file.graphs)).catch((error: unknown) => {
          if (error instanceof ApiError && error.status === 400)
            return { certain: {}, guessed: {}, complete: true };
          throw error;
        });
        const complete = found.complete || Object.keys(found.certain).length === 0;
        await store.transaction((db) => storeAutoMap(db, file.id, { ...found, complete }));
      }
      return mappingsOf(db, file.id);
    }

    serve(listMappings, async ({ params }) => currentMappings(await fileAt(params)));

    serve(listSources, async ({ params }) => ask(await fileAt(params), 'sources'));

    serve(listMappingOffers, async ({ params }) => {
      const file = await fileAt(params);
      const candidates = await offerCandidates(db, file);
      const fitted = candidates.length > 0 ? await ask(file, 'adapt', candidates) : [];
      const offers = fitted.map(({ index, mapping }) => ({ ...candidates[index], mapping }));
      return GRAPH_TEMPLATES.flatMap(({ id }) => offers.filter(({ graph }) => graph === id));
    });

    serve(readMapping, async ({ params }) => {
      const [file, template] = [await fileAt(params), templateAt(params)];
      const mapping = (await currentMappings(file))[template.id] ?? [];
      const { sources, complete } = await ask(file, 'sources');
      const { variables } = template;
      const special = SPECIAL_SOURCES.filter(({ path }) =>
        variables.some((variable) => specialSourcesFor(template, variable).includes(path)),
      );
      return {
        sources: [...sources.filter(({ problem }) => !problem), ...special],
        complete,
        variables,
        mapping,
      };
    });

    serve(saveMapping, async ({ params, body, request }) => {
      const [file, { id }] = [await fileAt(params), templateAt(params)];
      const checked = await ask(file, 'check', id, body);
      if ('problems' in checked) {
        const errors = checked.problems.map(({ variable, detail }) => ({
          code: 'invalid',
          attr: variable,
          detail,
        }));
        throw new ApiError(400, { type: 'validation_error', errors });
      }
      await store.transaction(async (db) => {
        // The check may have waited its turn, and the caller's role changed meanwhile.
        await authorize(db, request, saveMapping.access);
        if (!(await storeMapping(db, file.id, id, checked))) throw notFound('File');
      });
      return checked.mapping;
    });

    serve(readGraphData, async ({ params, query, reply }) => {
      const [file, graph] = [await fileAt(params), templateAt(params)];
      const mapping = (await currentMappings(file))[graph.id];
      if (!mapping) throw refusal(404, 'not_mapped', `This file is not mapped to the graph ${graph.key}.`);
      const { dataText, ...facts } = await ask(file, 'data', graph.id, mapping, query);
      reply.type('application/json; charset=utf-8').serializer((body: object) => {
        return `${JSON.stringify({ ...body, data: undefined }).slice(0, -1)},"data":${dataText}}`;
      });
      return { graph, mapping, ...facts, data: {} };
    });
  };
}
