// Node only.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { PluginSource } from '../src/hdf5/openDataFile';

export const installedPlugins: PluginSource = (fileName) =>
  readFileSync(createRequire(import.meta.url).resolve(`h5wasm-plugins/plugins/${fileName}`));
