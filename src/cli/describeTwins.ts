import { signalUnit, type Machine } from '../model/machine';
import { describeTwin, loadMachine, loadPreset, loadPresets, type Preset, TWINS } from '../twins';
import { table } from './terminalText';
import type { TwinsOptions } from './options';

/** What `twins --json` prints of each twin. Scripts rely on these keys. */
interface TwinSummary extends Pick<Machine, 'key' | 'name' | 'fidelity' | 'nominal'> {
  description: string;
  coils: string[];
  signal_units: string[];
  presets: Omit<Preset, 'input'>[];
}

async function summarise(twin: string): Promise<TwinSummary> {
  const machine = await loadMachine(twin);
  const { key, name, fidelity, nominal, coils } = machine;
  return {
    key,
    name,
    fidelity,
    description: describeTwin(machine),
    nominal,
    coils: coils.map((coil) => coil.name),
    signal_units: coils.map((coil) => signalUnit(coil)),
    presets: (await loadPresets(twin)).map(({ key, name, description }) => ({ key, name, description })),
  };
}

function overview(twins: readonly TwinSummary[]): string {
  const rows = twins.map(({ key, name, fidelity, coils, presets }) => [
    key,
    name,
    fidelity,
    String(coils.length),
    presets.map((preset) => preset.key).join(', '),
  ]);
  return table([['KEY', 'NAME', 'GEOMETRY', 'COILS', 'PRESETS'], ...rows]);
}

function details({ key, name, description, coils, signal_units, presets }: TwinSummary): string {
  const coilRows = coils.map((coil, i) => [String(i), coil, signal_units[i]]);
  return [
    `${name} (${key})`,
    description,
    table([['INDEX', 'COIL', 'CURRENT IN'], ...coilRows]),
    ...presets.map((preset) => `Preset ${preset.key}: ${preset.name}\n${preset.description}`),
  ].join('\n\n');
}

export async function describeTwins(
  key: string | undefined,
  { preset, json }: TwinsOptions,
): Promise<string> {
  const asJson = (value: unknown): string => JSON.stringify(value, null, 2);
  if (key === undefined) {
    if (preset !== undefined)
      throw new Error('Name the twin of the preset: separatrix twins KEY --preset NAME.');
    const twins = await Promise.all(TWINS.map((twin) => summarise(twin.key)));
    return json ? asJson(twins) : overview(twins);
  }
  if (preset !== undefined) return asJson((await loadPreset(key, preset)).input);
  const twin = await summarise(key);
  return json ? asJson(twin) : details(twin);
}
