// What the builder's number fields of one kind have in common.
import { DRAWING_LIMITS } from '../../../model/replica/drawing';

/** What a file may hold. */
export const IN_RANGE = { least: -DRAWING_LIMITS.millimetres, most: DRAWING_LIMITS.millimetres };

export const toDecimals = (value: number, decimals: number): number => Number(value.toFixed(decimals)) + 0;

const show = (value: number): string => String(toDecimals(value, 3));

/** These wait for Enter, since a half-typed size would destroy a shape. */
export const LENGTH = { unit: 'mm', ...IN_RANGE, step: 1, waits: true, show };
export const ANGLE = { unit: '°', step: 1, waits: true, show };
