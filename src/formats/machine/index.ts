// Reads a machine that a user brings: from a file, through the API or out of a drawing.
import type { Machine, Preset } from '../../model/machine';
import { asNumber } from '../../model/text/decimal';
import { describeIssue, Findings, InputError, quote } from '../../model/text/problems';
import { parseOrRefuse } from '../../model/text/schemaIssues';
import { isJsonObject } from '../nsfsim/normalise';
import { readInput } from '../nsfsim/readInput';
import { drawingFault } from './drawing';
import { checkConductors, checkLimiter, usableDomain } from './geometryRules';
import { MACHINE_LIMITS } from './limits';
import { nominalInside } from './nominal';
import { MachineDocument, type MachineStart } from './schema';

export { MACHINE_LIMITS, type MachineStart };

export interface MachineFile {
  machine: Machine;
  presets: Preset[];
  start?: MachineStart;
  warnings: string[];
}

export const MACHINE_FORMAT_VERSION = 1;
/** What the API adds to a machine that it hands out. */
const BOOKKEEPING = ['format_version', 'id', 'version', 'created_at', 'retired_at'];
/** These have readers of their own. */
const NESTED_FORMATS = ['input', 'drawing'];
/** A start also lists its results. */
const OPEN_KEYS = ['start', ...NESTED_FORMATS];

const TEXT_KEYS = ['key', 'name', 'notes', 'description', 'what', 'from', 'licence'];

/** Scripts write null, and MATLAB `[]`, for what they do not have. Forms write numbers as text. */
function tidied(value: unknown, depth = 0): unknown {
  if (depth > 4 || typeof value === 'string') return asNumber(value);
  if (Array.isArray(value)) return value.map((item) => tidied(item, depth + 1));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([, member]) => member !== null && !(Array.isArray(member) && member.length === 0))
      .map(([key, member]) => [
        key,
        NESTED_FORMATS.includes(key) || TEXT_KEYS.includes(key) ? member : tidied(member, depth + 1),
      ]),
  );
}

function* unknownKeys(raw: unknown, read: unknown, path: string): Generator<string> {
  if (Array.isArray(read)) {
    const items = Array.isArray(raw) ? raw : [raw];
    for (const [i, item] of read.entries()) yield* unknownKeys(items[i], item, `${path}[]`);
  } else if (isJsonObject(raw) && isJsonObject(read)) {
    for (const key of Object.keys(raw)) {
      const member = path === '' ? key : `${path}.${key}`;
      if (key.endsWith('_comment') || BOOKKEEPING.includes(member)) continue;
      if (!Object.hasOwn(read, key)) yield member;
      else if (!OPEN_KEYS.includes(key)) yield* unknownKeys(raw[key], read[key], member);
    }
  }
}

function named<Item extends { name: string }>(items: Item[], noun: string): Item[] {
  return items.map((item, i) => ({ ...item, name: item.name || `${noun} ${i + 1}` }));
}

function checkPresets(presets: readonly Preset[], machine: Machine, findings: Findings): void {
  presets.forEach(({ key, input }, i) => {
    const path = `presets[${i}]`;
    if (presets.findIndex((other) => other.key === key) < i)
      findings.refuse(path, `${path} repeats the key ${quote(key)}`);
    try {
      readInput(input, machine);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const issue of error.issues) findings.refuse(`${path}.input`, describeIssue(issue));
    }
  });
}

/** Refuses a file that is too large, before anything reads it. */
export function checkMachineSize(bytes: number, name: string): void {
  if (bytes <= MACHINE_LIMITS.bytes) return;
  const message = `${name} is larger than a machine's limit of ${MACHINE_LIMITS.bytes / 1e6} MB.`;
  throw new InputError([{ path: '', message }]);
}

/** Checks parsed JSON. Throws an `InputError` that lists what is wrong. */
export function readMachine(raw: unknown): MachineFile {
  const findings = new Findings();
  if (!isJsonObject(raw)) {
    findings.refuse('', 'A machine must be a JSON object with coils and a limiter.');
  } else if (Array.isArray(raw.shapes) && raw.coils === undefined) {
    const advice = 'Import it there, choose "Use in simulations", and download the machine.';
    findings.refuse('', `This is a drawing of the replica builder, not a machine. ${advice}`);
  } else if (Array.isArray(raw.limiter) && Array.isArray(raw.limiter[0]?.[0])) {
    const outlines = `${raw.limiter.length} ${raw.limiter.length > 1 ? 'outlines' : 'outline'}`;
    findings.refuse('limiter', `limiter is a list of ${outlines}, and must be one list of [r, z] points`);
  } else if (Number(raw.format_version) > MACHINE_FORMAT_VERSION) {
    findings.refuse('', 'This machine was written by a newer release. Upgrade Separatrix.');
  }
  findings.throwIfRefused();

  const given = tidied(raw);
  const document = parseOrRefuse(MachineDocument, given, findings);
  const unknown = [...new Set(unknownKeys(given, document, ''))].slice(0, 20).map(quote);
  if (unknown.length > 0) findings.warn(`The machine's unknown keys are ignored: ${unknown.join(', ')}.`);

  const { presets, start, limiter, drawing, ...rest } = document;
  const conductors = { coils: named(rest.coils, 'Coil'), passives: named(rest.passives, 'Wall') };
  checkConductors(conductors, findings);
  checkLimiter(limiter, findings);
  if (start && start.coil_currents.length !== rest.coils.length) {
    const path = 'start.coil_currents';
    findings.refuse(path, `${path} must have ${rest.coils.length} numbers, one a coil`);
  }
  findings.throwIfRefused();

  const machine: Machine = {
    key: rest.key || 'custom',
    name: rest.name || rest.key || 'Custom machine',
    fidelity: rest.fidelity,
    notes: rest.notes,
    sources: rest.sources,
    domain: usableDomain(rest.domain, limiter, findings),
    ...conductors,
    limiter,
    flux_loops: named(rest.flux_loops, 'Loop'),
    probes: named(rest.probes, 'Probe'),
    nominal: rest.nominal ?? nominalInside(limiter),
  };
  const fault = drawing && drawingFault(machine, drawing);
  if (fault) findings.warn(`The machine's drawing is left out. ${fault}`);
  else if (drawing) machine.drawing = drawing;
  checkPresets(presets, machine, findings);
  findings.throwIfRefused();
  return { machine, presets, start, warnings: findings.warnings };
}
