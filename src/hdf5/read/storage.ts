import type { Metadata } from 'h5wasm';
import type { Box } from '../../model/files/box';
import { DatasetError } from '../../model/files/dataset';
import { formatBytes } from '../../model/text/bytes';
import type { Listing, NameFilter } from '../listEntries';
import type { Plugin } from './filters';
import type { HeaderFacts } from './objectHeader';

export type AttributeValue = string | number | bigint;

export interface Attributes {
  names: string[];
  /** Empty if the attribute is absent, or neither text nor numbers. */
  values(name: string): AttributeValue[];
  text(name: string): string | undefined;
}

/** What a name in a group stands for. */
export type Link = { kind: 'group' | 'dataset' | 'datatype' } | { kind: 'soft' | 'external'; target: string };

/** The bytes, names and attributes of an open file, in HDF5's terms and with no meaning attached. Paths must be free of links. */
export interface Storage {
  readonly format: 'HDF5' | 'classic netCDF';
  readonly uncleanClose: boolean;
  list(hasTime: () => boolean, filter?: NameFilter): Listing;
  /** The root's path is empty. */
  namesIn(group: string): ReadonlySet<string>;
  /** Saves reading the names of a long group, which lie all over the file. */
  rememberNames?(group: string, names: readonly string[]): void;
  /** Of a name that exists. */
  link(path: string): Link;
  addressOf(path: string): number;
  metadata(path: string): Metadata;
  header(path: string): HeaderFacts;
  pluginsOf(path: string, metadata: Metadata): Plugin[];
  attributes(path: string): Attributes;
  /** The paths that name the dimension of each axis, if the dataset has any. They need not hold values. */
  dimensionsOf(path: string): string[][] | undefined;
  /** The bytes given to `use` last only as long as the call. */
  readBox<Result>(path: string, metadata: Metadata, box: Box, use: (bytes: Uint8Array) => Result): Result;
  /** All of a dataset of strings. */
  readTexts(path: string, metadata: Metadata): string[];
  close(): void;
}

const UTF8 = new TextDecoder('utf-8', { fatal: true });

/** Files often misstate their character set, so the bytes decide. */
export function decodeText(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  const text = end < 0 ? bytes : bytes.subarray(0, end);
  try {
    return UTF8.decode(text);
  } catch {
    return new TextDecoder('latin1').decode(text);
  }
}

export function attributesOf(names: string[], read: (name: string) => AttributeValue[]): Attributes {
  const values = (name: string): AttributeValue[] => (names.includes(name) ? read(name) : []);
  return { names, values, text: (name) => values(name).at(0)?.toString().trim() };
}

export function checkSize(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  const detail = `It needs ${formatBytes(bytes)} at once, and the limit is ${formatBytes(limit)}.`;
  throw new DatasetError('too_large', detail);
}
