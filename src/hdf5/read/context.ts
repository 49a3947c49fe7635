import type { Box } from '../../model/files/box';
import type { Block, DatasetFacts } from '../../model/files/dataset';
import type { Storage } from './storage';

/** An array of numbers with its meaning, whatever form the file gives it. */
export interface Variable {
  facts: Omit<DatasetFacts, 'axes' | 'shown_shape'>;
  /** The parts in which it is read fastest. */
  tile: number[];
  /** The parts in which it is stored; null if it is stored in one piece, of which any part can be read. */
  chunk: number[] | null;
  /** What the file calls each index of the first axis. */
  labels?(): string[] | undefined;
  /** A function, since finding them means looking at other datasets. */
  axes(): (string | null)[];
  read(box: Box): Block;
  /** Reads another dataset that is known to differ from this one only in its values. */
  readAlike?(path: string, box: Box): Block;
}

export interface Context {
  storage: Storage;
  /** Any dataset or series of the file. */
  open(path: string): Variable;
}

/** Ends work that can be taken up again where it stopped. */
export class OutOfTime extends Error {}
