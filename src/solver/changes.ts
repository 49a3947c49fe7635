// Checks the values that a caller gives between steps, by the rules of the waveforms that they stand in for.
import { isPlainObject } from 'es-toolkit/predicate';
import { z } from 'zod';
import type { Machine } from '../model/machine';
import { bare } from '../model/text/asSchemaAsks';
import { Findings } from '../model/text/problems';
import { parseOrRefuse } from '../model/text/schemaIssues';
import { valueProblem } from './readSpec';
import { RunSpec, type Changes } from './runSpec';
import { VALUE_SCHEMAS, type WaveformValue } from './waveform';

/** By the paths of their waveforms, such as `sources.beam.power`. */
export type HeldValues = Record<string, WaveformValue | null>;

type Part = Record<string, unknown>;

/** The schema of one field of a part of the spec. */
function fieldSchema(schema: z.ZodType, part: Part, key: string): z.ZodType | undefined {
  if (schema instanceof z.ZodRecord) return schema.valueType as z.ZodType;
  const members = (schema instanceof z.ZodDiscriminatedUnion ? schema.options : [schema]) as z.ZodObject[];
  const shape = members.find((member) => member.shape?.kind?.value === part.kind)?.shape;
  return shape && Object.hasOwn(shape, key) ? bare(shape[key]) : undefined;
}

/** Throws an `InputError` that lists what is wrong. */
export function readChanges(changes: Changes, spec: RunSpec, machine: Machine): HeldValues {
  // A controller's usual call. The schema would add a twentieth to its step.
  if (Array.isArray(changes.signals) && Object.keys(changes).length === 1) {
    const signals: number[] = [...changes.signals];
    if (signals.length === machine.coils.length && signals.every(Number.isFinite)) return { signals };
  }
  const findings = new Findings();
  const held: HeldValues = {};
  function read(given: Part, part: Part, schema: z.ZodType, prefix: string): void {
    for (const [key, value] of Object.entries(given)) {
      if (value === undefined) continue;
      const path = prefix + key;
      const field = fieldSchema(schema, part, key);
      const valueSchema = field && VALUE_SCHEMAS.get(field);
      if (valueSchema) {
        const parsed =
          value === null ? null : (parseOrRefuse(valueSchema, value, findings, path) as WaveformValue);
        const problem = parsed !== null && valueProblem(path, parsed, spec, machine);
        if (problem) findings.refuse(path, `${path} ${problem}`);
        held[path] = parsed;
      } else if (field && isPlainObject(value) && Object.hasOwn(part, key) && isPlainObject(part[key])) {
        read(value, part[key], field, `${path}.`);
      } else {
        findings.refuse(path, `${path} is not among the waveforms of this run, so it cannot be changed`);
      }
    }
  }
  read(changes as Part, spec, RunSpec, '');
  findings.throwIfRefused();
  return held;
}
