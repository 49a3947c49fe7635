import type { Metadata } from 'h5wasm';
import { stridesOf } from '../../model/files/box';

/** The values of H5T_class_t that the reader tells apart. */
export const TypeClass = { integer: 0, float: 1, string: 3, bitfield: 4, enum: 8, complex: 11 } as const;

/** A part of an element that has one simple type: all of it, or a column of a table. It may be an array. */
export interface Column {
  /** Empty unless the element is compound. Nested names are joined by dots. */
  name: string;
  type: Metadata;
  /** In bytes, as are the strides. */
  offset: number;
  shape: number[];
  strides: number[];
}

export function columnsOf(
  type: Metadata,
  outer: Omit<Column, 'type'> = { name: '', offset: 0, shape: [], strides: [] },
): Column[] {
  if (type.array_type) {
    const shape = type.array_type.shape ?? [];
    const strides = [...outer.strides, ...stridesOf(shape, type.array_type.size)];
    return columnsOf(type.array_type, { ...outer, shape: [...outer.shape, ...shape], strides });
  }
  const part = { ...type, type: TypeClass.float, size: type.size / 2 };
  const members =
    type.type === TypeClass.complex
      ? ['r', 'i'].map((name, i) => ({ ...part, name, offset: i * part.size }))
      : type.compound_type?.members;
  if (!members) return [{ ...outer, type }];
  return members.flatMap((member) => {
    const name = outer.name ? `${outer.name}.${member.name}` : member.name;
    return columnsOf(member, { ...outer, name, offset: outer.offset + member.offset });
  });
}

const NUMERIC: readonly number[] = [TypeClass.integer, TypeClass.float, TypeClass.bitfield, TypeClass.enum];

export const isNumeric = ({ type }: Column): boolean => NUMERIC.includes(type.type);
