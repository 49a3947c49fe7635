// The parts of an output file that are known before the first step.
import { PARAMETERS, type ParameterKey } from '../../formats/nsfsim/parameters';
import { usesNetwork, type RunRequest } from '../../formats/nsfsim/runRequest';
import { QLKNN_FILE } from '../../solver/qlknn';
import { cornersOf, type Machine } from '../../model/machine';
import { VERSION } from '../../model/platform/version';
import { FORMAT, FORMAT_VERSION, INPUT_GROUP, OUTPUT_GROUP, RUN_GROUP, SIGN_CONVENTION } from './format';
import type { NewFile } from './newFile';

type Outline = readonly (readonly [number, number])[];

/** NSFsim's files always hold these, whether or not the run uses them. */
const COEFFICIENTS: readonly string[] = ['alpha_ff', 'alpha_p', 'beta_ff', 'beta_p'];

function writeParameters(file: NewFile, { input }: RunRequest): void {
  file.addGroup(INPUT_GROUP);
  const profileLength = input.steps.find((step) => step.external_profile_norm_coords)
    ?.external_profile_norm_coords?.length;
  const values = {
    density_mode: 0,
    ...input,
    external_profiles_size: input.external_profiles_size ?? profileLength ?? 0,
  };
  for (const [name, { kind, unit, help }] of Object.entries(PARAMETERS)) {
    const data = values[name as ParameterKey] ?? (COEFFICIENTS.includes(name) ? NaN : undefined);
    if (typeof data !== 'number') continue;
    const value = kind === 'number' ? Float64Array.of(data) : BigUint64Array.of(BigInt(data));
    file.addNumbers(`${INPUT_GROUP}/${name}`, value, { units: unit || '1', long_name: help }, []);
  }
}

function closed(outline: Outline): Outline {
  const [first, last] = [outline[0], outline[outline.length - 1]];
  return first[0] === last[0] && first[1] === last[1] ? outline : [...outline, first];
}

/** R goes in `dim_0` and Z in `data`, with NaN between one closed outline and the next. */
function writeOutlines(file: NewFile, name: string, meaning: string, outlines: readonly Outline[]): void {
  const group = `${OUTPUT_GROUP}/${name}`;
  file.addGroup(group);
  const points = outlines.flatMap((outline) => [[NaN, NaN], ...closed(outline)]).slice(1);
  for (const [dataset, axis, coordinate] of [
    ['dim_0', 'R', 0],
    ['data', 'Z', 1],
  ] as const) {
    const data = Float64Array.from(points, (point) => point[coordinate]);
    file.addNumbers(`${group}/${dataset}`, data, { units: 'm', long_name: `${axis} of ${meaning}` });
  }
}

function writeGeometry(file: NewFile, { limiter, coils, passives }: Machine): void {
  const parts = coils.flatMap(({ parts }) => parts.map(cornersOf));
  writeOutlines(file, 'LIMITER', 'the limiter', [limiter]);
  writeOutlines(file, 'COILS', 'the coils', parts);
  writeOutlines(
    file,
    'VESSELS',
    'the wall segments',
    passives.map(({ polygon }) => polygon),
  );
}

export function writeText(file: NewFile, name: string, data: string | string[], meaning: string): void {
  file.addText(`${RUN_GROUP}/${name}`, data, { units: '', long_name: meaning });
}

export function writeHeader(file: NewFile, request: RunRequest): void {
  const { machine, document } = request;
  file.root.create_attribute('format', FORMAT);
  file.root.create_attribute('format_version', FORMAT_VERSION, [], '<i');
  file.root.create_attribute('solver', 'Separatrix');
  file.root.create_attribute('solver_version', VERSION);
  file.root.create_attribute('twin', machine.key);
  file.root.create_attribute('twin_name', machine.name);
  file.root.create_attribute('twin_fidelity', machine.fidelity);
  if (usesNetwork(request.input))
    file.root.create_attribute('qlknn_weights', `${QLKNN_FILE.name}, SHA-256 ${QLKNN_FILE.sha256}`);
  file.root.create_attribute('sign_convention', SIGN_CONVENTION);

  for (const path of ['/NSFS', OUTPUT_GROUP, RUN_GROUP]) file.addGroup(path);
  writeText(file, 'input', JSON.stringify(document), 'the input with its steps, as JSON');
  writeText(file, 'machine', JSON.stringify({ ...machine, drawing: undefined }), 'the machine, as JSON');
  writeParameters(file, request);
  writeGeometry(file, machine);
}
