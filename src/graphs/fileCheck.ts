import type { FileIndex, Refusal, SimulatedTwin } from '../model/files/fileIndex';
import type { AutoMap } from './mapping';

/** The mappings and the twin are stored apart from the index. A file that comes without them is mapped when it is first opened. */
export type CheckedIndex = FileIndex & { autoMap?: AutoMap; twin?: SimulatedTwin };

export type FileCheck = { open: 'ok'; index: CheckedIndex } | Refusal;
