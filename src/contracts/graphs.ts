import { z } from 'zod';
import { GRAPH_LIMITS } from '../graphs/limits';
import { FileMappings, MappingEntry, MappingInput, MappingOffer } from '../graphs/mapping';
import { GraphTemplate, GraphVariable, GroupTemplate, VariableName } from '../graphs/template';
import { SourceList, SourceText } from '../model/files/source';
import { FileSurveys } from '../model/files/surveys';
import { contract } from './contract';

const flag = (label: string): z.ZodType<boolean, string> =>
  z.stringbool({ error: `${label} must be true or false` });

const number = (label: string): z.ZodCoercedNumber => z.coerce.number({ error: `${label} must be a number` });

function wholeNumber(label: string, least: number, most: number): z.ZodCoercedNumber {
  const error = `${label} must be a whole number from ${least} to ${most.toLocaleString('en')}`;
  return z.coerce.number({ error }).int({ error, abort: true }).min(least, error).max(most, error);
}

export const listGraphTemplates = contract({
  route: 'GET /dicts/graph_templates/',
  summary: 'List the graphs that a file can be mapped to',
  access: 'anyone',
  status: 200,
  reply: z.array(GraphTemplate),
});

export const listGroupTemplates = contract({
  route: 'GET /dicts/group_templates/',
  summary: 'List the groups of graphs',
  access: 'anyone',
  status: 200,
  reply: z.array(GroupTemplate),
});

export const GraphDataQuery = z.object({
  first_frame: flag('first_frame').optional().describe('Only the first frame, but the times of all'),
  frame: wholeNumber('frame', 0, GRAPH_LIMITS.values)
    .optional()
    .describe('The same for the frame of this index'),
  limit: wholeNumber('limit', 1, GRAPH_LIMITS.values).optional().describe('At most this many values of x'),
  x_min: number('x_min').optional(),
  x_max: number('x_max').optional(),
});
export type GraphDataQuery = z.output<typeof GraphDataQuery>;

export const GraphData = z.object({
  graph: GraphTemplate,
  mapping: z.array(MappingEntry),
  data: z
    .partialRecord(VariableName, z.array(z.unknown()).nullable())
    .describe('Nested lists of numbers, with null for a gap'),
  shape: z.partialRecord(VariableName, z.number()).describe('The length of each coordinate in the file'),
  units: z.partialRecord(VariableName, z.string().nullable()),
  traces: z.array(z.string()),
  frames: z.array(z.number()).nullable().describe('The index of each frame in the reply'),
  notes: z.array(z.string()),
});
export type GraphData = z.infer<typeof GraphData>;

export const readGraphData = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/graphs/:graphId/',
  summary: "Read a mapped graph's numbers, in the units of its variables",
  access: 'reader',
  query: GraphDataQuery,
  status: 200,
  reply: GraphData,
});

export const readMapping = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/graphs/:graphId/map/',
  summary: "Read a graph's mapping, its variables and the file's sources",
  access: 'reader',
  status: 200,
  reply: SourceList.extend({ variables: z.array(GraphVariable), mapping: z.array(MappingEntry) }),
});

export const saveMapping = contract({
  route: 'POST /workspaces/:workspaceId/files/:fileId/graphs/:graphId/map/',
  summary: "Replace a graph's mapping, once it is checked against the file. An empty list removes it",
  access: 'editor',
  body: MappingInput,
  status: 200,
  reply: z.array(MappingEntry),
});

export const readAutomaticMapping = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/graphs/:graphId/map/automatic/',
  summary:
    "Read the mapping that the file's layout gives a graph, whatever is saved. It is empty if there is none",
  access: 'reader',
  status: 200,
  reply: z.array(MappingEntry),
});

export const restoreAutomaticMapping = contract({
  route: 'POST /workspaces/:workspaceId/files/:fileId/graphs/:graphId/map/automatic/',
  summary: "Give a graph back the mapping of the file's layout, in place of one by hand or of its removal",
  access: 'editor',
  status: 200,
  reply: z.array(MappingEntry),
});

export const listMappings = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/mappings/',
  summary: "Read all of a file's mappings, by graph",
  access: 'reader',
  status: 200,
  reply: FileMappings,
});

export const listMappingOffers = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/mapping_offers/',
  summary: "List mappings that fit a file's unmapped graphs",
  access: 'reader',
  status: 200,
  reply: z.array(MappingOffer),
});

export const listSources = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/sources/',
  summary: 'List what can be plotted of a file, and why the rest cannot',
  access: 'reader',
  status: 200,
  reply: SourceList,
});

export const readSurveys = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/surveys/',
  summary:
    "Read the shapes and the single numbers of a file's long series, which save the page a look at every member",
  access: 'reader',
  query: z.object({
    path: SourceText.optional().describe('One series, in place of those that graphs are mapped to'),
  }),
  status: 200,
  reply: FileSurveys,
});
