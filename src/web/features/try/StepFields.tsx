// Fields for what the input's steps list: heating, imposed averages and coil signals.
import { Button, Flex, IconButton, Stack, Text } from '@chakra-ui/react';
import { useSetAtom } from 'jotai';
import { Plus, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Draft } from '../../../formats/nsfsim/editing/draft';
import { HEATER_PARTS, heaterName } from '../../../formats/nsfsim/editing/fieldNames';
import { rowOf, setField, shiftSignals } from '../../../formats/nsfsim/editing/steps';
import { AVERAGE_KEYS, HEATER_KEYS, type InputStep } from '../../../formats/nsfsim/input';
import { isUsed, STEP_FIELDS, type StepFieldKey } from '../../../formats/nsfsim/parameters';
import { signalUnit, type Machine } from '../../../model/machine';
import type { InputIssue } from '../../../model/text/problems';
import { NumberField } from '../../ui/NumberField';
import { Select } from '../../ui/Select';
import { addHeater, editStepsAtom, freeHeater, showUnit } from '../input-editor';
import { markedCoilAtom } from '../preview';

interface StepFieldsProps {
  draft: Draft;
  machine: Machine;
  issues: readonly InputIssue[];
}

/** A longer list is a waveform, which belongs in a file. */
const MOST_LISTINGS = 24;
const SPECIES = { ech: 'Electrons', inj: 'Ions' } as const;

/** This page opens only valid inputs, and its edits keep each field's type. */
const stepsOf = ({ steps }: Draft): readonly InputStep[] => steps as readonly InputStep[];

/** Each place where a step gives one of these fields. */
export function listings<Key extends StepFieldKey>(
  draft: Draft,
  keys: readonly Key[],
): { key: Key; index: number }[] {
  return stepsOf(draft).flatMap((step, index) =>
    keys.filter((key) => step[key] !== undefined).map((key) => ({ key, index })),
  );
}

const issueAt = (issues: readonly InputIssue[], index: number, key: string): string | undefined =>
  issues.find(({ path }) => path === `steps[${index}].${key}`)?.message;

function Remark({ children }: { children: string }): ReactElement {
  return (
    <Text fontSize="xs" color="fg.muted">
      {children}
    </Text>
  );
}

function Overflow({ count }: { count: number }): ReactElement | false {
  return (
    count > MOST_LISTINGS && (
      <Remark>{`${count - MOST_LISTINGS} more are listed. Edit them in the file.`}</Remark>
    )
  );
}

export function HeatingFields({ draft, machine, issues }: StepFieldsProps): ReactElement {
  const editSteps = useSetAtom(editStepsAtom);
  const steps = stepsOf(draft);
  const heaters = listings(draft, HEATER_KEYS);
  const used = isUsed(STEP_FIELDS.ech1, draft.parameters);
  return (
    <>
      {!used && <Remark>Heating acts only where temperatures evolve. See Transport.</Remark>}
      {heaters.slice(0, MOST_LISTINGS).map(({ key, index }) => {
        const { step, [key]: values = [] } = steps[index];
        const name = `${key} at step ${step}`;
        return (
          <Stack key={name} gap="1">
            <Flex align="center" justify="space-between" fontSize="xs">
              <Text color="fg.muted">{`${heaterName(key)} (${key}) at step ${step}`}</Text>
              <IconButton
                aria-label={`Remove ${name}`}
                size="2xs"
                variant="ghost"
                colorPalette="gray"
                onClick={() => editSteps((all) => setField(all, index, key, undefined))}
              >
                <X />
              </IconButton>
            </Flex>
            {HEATER_PARTS.map(({ label, unit }, part) => (
              <NumberField
                key={label}
                label={label}
                fullLabel={`${label} of ${name}`}
                unit={unit}
                help={`${key}: ${STEP_FIELDS[key].help}`}
                value={values[part]}
                disabled={!used}
                error={part === HEATER_PARTS.length - 1 ? issueAt(issues, index, key) : undefined}
                onChange={(value) =>
                  editSteps((all) =>
                    setField(all, index, key, (all[index][key] as number[]).with(part, value)),
                  )
                }
              />
            ))}
          </Stack>
        );
      })}
      <Overflow count={heaters.length} />
      <Flex gap="1.5" pt="1">
        {(['ech', 'inj'] as const).map((kind) => {
          const key = freeHeater(steps, kind);
          return (
            <Button
              key={kind}
              size="2xs"
              variant="outline"
              colorPalette="gray"
              disabled={!key || !used}
              onClick={() => key && editSteps((all) => addHeater(all, key, machine))}
            >
              <Plus /> Heat {SPECIES[kind].toLowerCase()}
            </Button>
          );
        })}
      </Flex>
    </>
  );
}

export function ImposedFields({ draft, issues }: StepFieldsProps): ReactElement {
  const editSteps = useSetAtom(editStepsAtom);
  const steps = stepsOf(draft);
  const imposed = listings(draft, AVERAGE_KEYS);
  return (
    <>
      {imposed.slice(0, MOST_LISTINGS).map(({ key, index }) => (
        <NumberField
          key={`${key} ${index}`}
          label={`${key} at step ${steps[index].step}`}
          unit={showUnit(STEP_FIELDS[key].unit).replace(' ', '')}
          help={STEP_FIELDS[key].help}
          value={steps[index][key]}
          disabled={!isUsed(STEP_FIELDS[key], draft.parameters)}
          error={issueAt(issues, index, key)}
          onChange={(value) => editSteps((all) => setField(all, index, key, value))}
        />
      ))}
      <Overflow count={imposed.length} />
    </>
  );
}

export function SignalFields({ draft, machine }: StepFieldsProps): ReactElement {
  const editSteps = useSetAtom(editStepsAtom);
  const markCoil = useSetAtom(markedCoilAtom);
  const [chosen, setChosen] = useState(-1);
  const steps = stepsOf(draft);
  const listed = listings(draft, ['signals']);
  const only = listed.find(({ index }) => index === chosen)?.index;
  const { signals = [] } = steps[only ?? rowOf(steps, 0)];
  const onChange = (coil: number, value: number): void =>
    editSteps((all) => {
      const changed = (all[only ?? rowOf(all, 0)].signals as number[]).with(coil, value);
      return only === undefined ? shiftSignals(all, 0, changed) : setField(all, only, 'signals', changed);
    });
  return (
    <>
      {listed.length > 1 && (
        <Select
          label="Steps to change"
          size="xs"
          mb="1"
          fieldStyle={{ h: '7' }}
          value={only ?? -1}
          options={[
            [-1, 'Step 0, shifting later steps with it'],
            ...listed
              .slice(0, MOST_LISTINGS)
              .map(({ index }) => [index, `Only step ${steps[index].step}`] as const),
          ]}
          onChange={setChosen}
        />
      )}
      {machine.coils.map(({ name }, coil) => (
        <div
          key={coil}
          onPointerEnter={() => markCoil(coil)}
          onPointerLeave={() => markCoil(null)}
          onFocus={() => markCoil(coil)}
          onBlur={() => markCoil(null)}
        >
          <NumberField
            key={only}
            keptAs={`signal ${coil} ${only}`}
            label={name}
            unit={signalUnit(machine.coils[coil], draft.parameters.control_mode === 1)}
            value={signals[coil]}
            onChange={(value) => onChange(coil, value)}
          />
        </div>
      ))}
    </>
  );
}
