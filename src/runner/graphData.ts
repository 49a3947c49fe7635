import { authorize } from '../api/access';
import type { Routes } from '../api/serve';
import { ApiError, notFound, refusal } from '../contracts/errors';
import { readFileIndex } from '../contracts/files';
import {
  listMappingOffers,
  listMappings,
  listSources,
  readAutomaticMapping,
  readGraphData,
  readMapping,
  readSurveys,
  restoreAutomaticMapping,
  saveMapping,
} from '../contracts/graphs';
import { findTemplate, GRAPH_TEMPLATES } from '../graphs/catalogue';
import { SPECIAL_SOURCES, specialSourcesFor } from '../graphs/mappingRules';
import type { GraphTemplate } from '../graphs/template';
import { LIMITS } from '../model/platform/limits';
import { findFile, indexOfFile, replaceIndex, type FileRow } from '../store/files';
import { mappingsOf, offerCandidates, searchOf, storeMapping } from '../store/graphMappings';
import { fileReaders } from './fileReaders';
import { fileSearches } from './fileSearches';

function templateAt({ graphId }: { graphId: string }): GraphTemplate {
  const template = findTemplate(graphId);
  if (!template) throw notFound('Graph');
  return template;
}

/** The routes of graphs that read a file. `reader` is the script of their worker. */
export function graphDataRoutes(reader: URL): Routes {
  return (serve, { store, settings }) => {
    const { db } = store;
    const ask = fileReaders(reader, store, settings.FILE_CHECK_SECONDS * 1000);
    const finishSearch = fileSearches(store, ask);

    async function fileAt(params: { workspaceId: string; fileId: string }): Promise<FileRow> {
      const file = await findFile(db, params.workspaceId, params.fileId);
      if (!file) throw notFound('File');
      return file;
    }

    /** With its automatic mappings up to date. */
    async function searchedFileAt(params: Parameters<typeof fileAt>[0]): Promise<FileRow> {
      const file = await fileAt(params);
      await finishSearch(file);
      return file;
    }

    serve(readFileIndex, async ({ params }) => {
      const file = await fileAt(params);
      const index = await indexOfFile(db, file.id);
      if (!index) throw notFound('File');
      if (index.complete || index.entries.length >= LIMITS.indexEntries) return index;
      // An uploader does not wait for all of a long listing.
      const listing = await ask(file, 'list');
      if (!listing.complete && listing.entries.length <= index.entries.length) return index;
      await replaceIndex(db, file.id, { ...index, ...listing });
      return { ...index, ...listing };
    });

    serve(listMappings, async ({ params }) => mappingsOf(db, (await searchedFileAt(params)).id));

    serve(readSurveys, async ({ params, query }) => {
      const file = await searchedFileAt(params);
      return query.path ? ask(file, 'survey', query.path) : (await searchOf(db, file.id)).surveys;
    });

    serve(listSources, async ({ params }) => ask(await fileAt(params), 'sources'));

    serve(listMappingOffers, async ({ params }) => {
      const file = await searchedFileAt(params);
      const candidates = await offerCandidates(db, file);
      const fitted = candidates.length > 0 ? await ask(file, 'adapt', candidates) : [];
      const offers = fitted.map(({ index, mapping }) => ({ ...candidates[index], mapping }));
      return GRAPH_TEMPLATES.flatMap(({ id }) => offers.filter(({ graph }) => graph === id));
    });

    serve(readMapping, async ({ params }) => {
      const [file, template] = [await searchedFileAt(params), templateAt(params)];
      const mapping = (await mappingsOf(db, file.id))[template.id] ?? [];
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
        if (!(await storeMapping(db, file.id, id, 'hand', checked))) throw notFound('File');
      });
      return checked.mapping;
    });

    serve(readAutomaticMapping, async ({ params }) => {
      const [file, { id }] = [await searchedFileAt(params), templateAt(params)];
      return (await searchOf(db, file.id)).certain[id]?.mapping ?? [];
    });

    serve(restoreAutomaticMapping, async ({ params, request }) => {
      const [file, { id, key }] = [await searchedFileAt(params), templateAt(params)];
      return store.transaction(async (db) => {
        await authorize(db, request, restoreAutomaticMapping.access);
        const checked = (await searchOf(db, file.id)).certain[id];
        if (!checked)
          throw refusal(404, 'not_mapped', `This file's layout gives no mapping for the graph ${key}.`);
        if (!(await storeMapping(db, file.id, id, 'layout', checked))) throw notFound('File');
        return checked.mapping;
      });
    });

    serve(readGraphData, async ({ params, query, reply }) => {
      const [file, graph] = [await searchedFileAt(params), templateAt(params)];
      const mapping = (await mappingsOf(db, file.id))[graph.id];
      if (!mapping) throw refusal(404, 'not_mapped', `This file is not mapped to the graph ${graph.key}.`);
      const { dataText, ...facts } = await ask(file, 'data', graph.id, mapping, query);
      reply.type('application/json; charset=utf-8').serializer((body: object) => {
        return `${JSON.stringify({ ...body, data: undefined }).slice(0, -1)},"data":${dataText}}`;
      });
      return { graph, mapping, ...facts, data: {} };
    });
  };
}
