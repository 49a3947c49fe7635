// Fields for what the input's steps list: heating, imposed averages and coil signals.
import { Button, Flex, IconButton, NativeSelect, Stack, Text } from '@chakra-ui/react';
import { useSetAtom } from 'jotai';
import { Plus, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Machine } from '../../../model/machine';
import { AVERAGE_KEYS, HEATER_KEYS, type InputStep } from '../../../model/simulation/input';
import { isUsed, STEP_FIELDS, type StepFieldKey } from '../../../model/simulation/parameters';
import { NumberField } from '../../ui/NumberField';
import { markedCoilAtom } from '../preview';
import { editAtom, type Draft } from './draft';
import { addHeater, firstStepIndex, freeHeater, removeField, setField, shiftSignal } from './stepEdits';

interface StepFieldsProps {
  draft: Draft;
  machine: Machine;
}

/** A longer list is a waveform, which belongs in a file. */
const MOST_LISTINGS = 24;
const HEATER_PARTS = [
  { label: 'Power', unit: 'MW' },
  { label: 'Peak at', unit: 'ρ' },
  { label: 'Half-width', unit: 'ρ' },
  { label: 'Degree', unit: '' },
];
const SPECIES = { ech: 'Electrons', inj: 'Ions' } as const;

const stepsOf = (document: Draft['document']): InputStep[] => document.steps as InputStep[];

function useStepEdit(): (change: (steps: InputStep[]) => InputStep[]) => void {
  const edit = useSetAtom(editAtom);
  return (change) => void edit((document) => ({ ...document, steps: change(stepsOf(document)) }));
}

/** Each place where a step gives one of these fields. */
export function listings<Key extends StepFieldKey>(
  draft: Draft,
  keys: readonly Key[],
): { key: Key; index: number }[] {
  return stepsOf(draft.document).flatMap((step, index) =>
    keys.filter((key) => step[key] !== undefined).map((key) => ({ key, index })),
  );
}

const issueAt = ({ issues }: Draft, index: number, key: string): string | undefined =>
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

export function HeatingFields({ draft, machine }: StepFieldsProps): ReactElement {
  const editSteps = useStepEdit();
  const steps = stepsOf(draft.document);
  const heaters = listings(draft, HEATER_KEYS);
  const used = isUsed(STEP_FIELDS.ech1, draft.document);
  // A watt an ampere is a modest power on machines of any size.
  const megawatts = Number((Math.abs(machine.nominal.ip) / 1e6).toPrecision(1));
  return (
    <>
      {!used && <Remark>Heating acts only where temperatures evolve. See Transport.</Remark>}
      {heaters.slice(0, MOST_LISTINGS).map(({ key, index }) => {
        const { step, [key]: values = [] } = steps[index];
        const name = `${key} at step ${step}`;
        return (
          <Stack key={name} gap="1">
            <Flex align="center" justify="space-between" fontSize="xs">
              <Text color="fg.muted">{`${key.startsWith('ech') ? SPECIES.ech : SPECIES.inj}: ${name}`}</Text>
              <IconButton
                aria-label={`Remove ${name}`}
                size="2xs"
                variant="ghost"
                colorPalette="gray"
                onClick={() => editSteps((all) => removeField(all, index, key))}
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
                error={part === HEATER_PARTS.length - 1 ? issueAt(draft, index, key) : undefined}
                onChange={(value) =>
                  editSteps((all) => setField(all, index, key, all[index][key]?.with(part, value)))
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
              onClick={() => key && editSteps((all) => addHeater(all, key, megawatts))}
            >
              <Plus /> Heat {SPECIES[kind].toLowerCase()}
            </Button>
          );
        })}
      </Flex>
    </>
  );
}

export function ImposedFields({ draft }: StepFieldsProps): ReactElement {
  const editSteps = useStepEdit();
  const steps = stepsOf(draft.document);
  const imposed = listings(draft, AVERAGE_KEYS);
  return (
    <>
      {imposed.slice(0, MOST_LISTINGS).map(({ key, index }) => (
        <NumberField
          key={`${key} ${index}`}
          label={`${key} at step ${steps[index].step}`}
          unit={STEP_FIELDS[key].unit.replace('1e19 ', '10¹⁹').replace('1e20 ', '10²⁰')}
          help={STEP_FIELDS[key].help}
          value={steps[index][key]}
          disabled={!isUsed(STEP_FIELDS[key], draft.document)}
          error={issueAt(draft, index, key)}
          onChange={(value) => editSteps((all) => setField(all, index, key, value))}
        />
      ))}
      <Overflow count={imposed.length} />
    </>
  );
}

export function SignalFields({ draft, machine }: StepFieldsProps): ReactElement {
  const editSteps = useStepEdit();
  const markCoil = useSetAtom(markedCoilAtom);
  const [chosen, setChosen] = useState(-1);
  const steps = stepsOf(draft.document);
  const listed = listings(draft, ['signals']);
  const only = listed.find(({ index }) => index === chosen)?.index;
  const { signals = [] } = steps[only ?? firstStepIndex(steps)];
  const onChange = (coil: number, value: number): void =>
    editSteps((all) =>
      only === undefined
        ? shiftSignal(all, coil, value)
        : setField(all, only, 'signals', all[only].signals?.with(coil, value)),
    );
  return (
    <>
      {listed.length > 1 && (
        <NativeSelect.Root size="xs" mb="1">
          <NativeSelect.Field
            aria-label="Steps to change"
            h="7"
            value={only ?? -1}
            onChange={({ target }) => setChosen(Number(target.value))}
          >
            <option value={-1}>Step 0, shifting later steps with it</option>
            {listed.slice(0, MOST_LISTINGS).map(({ index }) => (
              <option key={index} value={index}>
                Only step {steps[index].step}
              </option>
            ))}
          </NativeSelect.Field>
          <NativeSelect.Indicator />
        </NativeSelect.Root>
      )}
      {machine.coils.map(({ name, signal_turns }, coil) => (
        <div
          key={coil}
          onPointerEnter={() => markCoil(coil)}
          onPointerLeave={() => markCoil(null)}
          onFocus={() => markCoil(coil)}
          onBlur={() => markCoil(null)}
        >
          <NumberField
            label={name}
            unit={draft.document.control_mode === 1 ? 'V' : signal_turns === 1 ? 'A' : 'A-turns'}
            value={signals[coil]}
            onChange={(value) => onChange(coil, value)}
          />
        </div>
      ))}
    </>
  );
}
