// The built-in machines and their presets. Each is a chunk of its own, so a page loads only those it shows.
import { Machine, Preset } from '../model/machine';
import { quote } from '../model/text/problems';

export { describeTwin, FIDELITY_MEANINGS, type Preset } from '../model/machine';

type Loaders = Record<string, () => Promise<unknown>>;
const machineFiles: Loaders = import.meta.glob('./machines/*.json', { import: 'default' });
/** `presets/<twin>/<NN>-<key>.json`, where NN gives the order. */
const presetFiles: Loaders = import.meta.glob('./presets/*/*.json', { import: 'default' });

export interface Twin {
  key: string;
  name: string;
}

/** In the order of a menu. */
export const TWINS: readonly Twin[] = [
  { key: 'd3d2024', name: 'DIII-D' },
  { key: 'isttok2024', name: 'ISTTOK' },
  { key: 'smart2024', name: 'SMART' },
  { key: 'nsfntt2024', name: 'NSF NTT (negative triangularity)' },
  { key: 'hbtep', name: 'HBT-EP' },
  { key: 'pegasus', name: 'Pegasus-III' },
  { key: 'dtt', name: 'DTT' },
  { key: 'hl3', name: 'HL-3' },
  { key: 'sunist2', name: 'SUNIST-2 (our layout)' },
  { key: 'maritime2024', name: 'Maritime HTS tokamak (our layout)' },
  { key: 'iter', name: 'ITER-like' },
  { key: 'mastu', name: 'MAST-U-like' },
  { key: 'nstxu', name: 'NSTX-U' },
  { key: 'sparc', name: 'SPARC-like' },
];

const PresetFile = Preset.omit({ key: true });

function checkTwin(twin: string): void {
  if (TWINS.some(({ key }) => key === twin)) return;
  throw new Error(`Unknown twin ${quote(twin)}. The twins are: ${TWINS.map(({ key }) => key).join(', ')}.`);
}

export async function loadMachine(twin: string): Promise<Machine> {
  checkTwin(twin);
  return Machine.parse(await machineFiles[`./machines/${twin}.json`]());
}

/** The first is the twin's default. */
export async function loadPresets(twin: string): Promise<Preset[]> {
  checkTwin(twin);
  const paths = Object.keys(presetFiles).filter((path) => path.startsWith(`./presets/${twin}/`));
  return Promise.all(
    paths.sort().map(async (path) => ({
      key: path.replace(/^.*\/\d+-|\.json$/g, ''),
      ...PresetFile.parse(await presetFiles[path]()),
    })),
  );
}

/** By key or name, in any letter case; without either, the first. `owner` opens the message of a refusal. */
export function choosePreset(presets: readonly Preset[], owner: string, wanted?: string): Preset {
  if (presets.length === 0) throw new Error(`${owner} has no presets, so it needs an input.`);
  if (wanted === undefined) return presets[0];
  const preset = presets.find(({ key, name }) => [key, name.toLowerCase()].includes(wanted.toLowerCase()));
  if (preset) return preset;
  const keys = presets.map(({ key }) => key).join(', ');
  throw new Error(`${owner} has no preset ${quote(wanted)}. Its presets are: ${keys}.`);
}

export async function loadPreset(twin: string, wanted?: string): Promise<Preset> {
  return choosePreset(await loadPresets(twin), `The twin ${twin}`, wanted);
}
