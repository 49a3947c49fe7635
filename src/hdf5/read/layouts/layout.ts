import type { Box } from '../../../model/files/box';
import type { DatasetFacts } from '../../../model/files/dataset';
import type { StoredNumber } from '../unpack';

/** What the conventions of the program that wrote a file add to one of its datasets. */
export interface Layout {
  facts?: Partial<DatasetFacts>;
  /** Stored values that stand for a missing one. */
  markers?: StoredNumber[];
  /** Stated units that stand for none. */
  noUnits?: string[];
  /** Sets to NaN those values of a box that only fill up a ragged array. */
  blankPadding?(values: Float64Array, box: Box): void;
  axes?(): (string | null)[];
  /** The name of each index of the first axis. */
  labels?(): string[] | undefined;
}
