import { z } from 'zod';
import { FileIndex, SimulatedTwin } from '../model/files/fileIndex';
import { LIMITS } from '../model/platform/limits';
import { contract } from './contract';
import { line, PageQuery, paragraph, requiredLine, Timestamp } from './fields';

const NOTE_LENGTH = 1000;

/** What an uploader may say about a file. */
export const FileNotes = z.object({
  device_name: requiredLine('Device name'),
  description: paragraph('Description').optional(),
  device_config: paragraph('Device configuration').optional(),
  device_year: line('Device year').optional(),
  device_first_wall_material: line('First-wall material', NOTE_LENGTH).optional(),
  shot_number: line('Shot number').optional(),
  experiment_purpose: paragraph('Experiment purpose').optional(),
  session_leader: line('Session leader', NOTE_LENGTH).optional(),
  simulation_date: line('Simulation date').optional(),
});
export type FileNotes = z.output<typeof FileNotes>;

const Note = z.string().nullable().default(null);

export const StoredFile = z.object({
  id: z.string(),
  original_file: z.string().describe('The name to show'),
  original_name: z.string(),
  original_size: z.number().describe('Bytes'),
  uploaded_on: Timestamp,
  last_update_time: Timestamp,
  file_source: z.enum(['uploaded', 'simulated']),
  graphs: z.array(z.string()).describe('The graphs that the file is mapped to'),
  twin: SimulatedTwin.nullable().default(null).describe('The machine, if Separatrix simulated the file'),
  device_name: z.string(),
  description: Note,
  device_config: Note,
  device_year: Note,
  device_first_wall_material: Note,
  shot_number: Note,
  experiment_purpose: Note,
  session_leader: Note,
  simulation_date: Note,
});
export type StoredFile = z.infer<typeof StoredFile>;

export const listFiles = contract({
  route: 'GET /workspaces/:workspaceId/files2/',
  aliases: ['GET /workspaces/:workspaceId/files/'],
  summary: 'List files, newest first',
  access: 'reader',
  query: PageQuery.extend({
    search: line('Search', LIMITS.fileNameLength).optional().describe('Part of the name, in any letter case'),
  }),
  status: 200,
  reply: z.object({ count: z.number(), results: z.array(StoredFile) }),
});

export const uploadFile = contract({
  route: 'POST /workspaces/:workspaceId/files/',
  summary:
    'Upload an HDF5, netCDF or MATLAB v7.3 file. The reply comes once it is checked and safely on disk',
  access: 'editor',
  form: { file: 'original_file', fields: FileNotes },
  status: 201,
  reply: StoredFile,
});

export const readFile = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/',
  summary: "Read a file's details",
  access: 'reader',
  status: 200,
  reply: StoredFile,
});

export const readFileIndex = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/contents/',
  summary: 'List the groups, datasets and links in a file',
  access: 'reader',
  status: 200,
  reply: FileIndex,
});

export const downloadFile = contract({
  route: 'GET /workspaces/:workspaceId/files/:fileId/download/',
  summary: 'Download a file, or one range of it',
  access: 'reader',
  status: 200,
  download: true,
});

export const deleteFile = contract({
  route: 'DELETE /workspaces/:workspaceId/files/:fileId/',
  summary: 'Delete a file',
  access: 'editor',
  status: 204,
});
