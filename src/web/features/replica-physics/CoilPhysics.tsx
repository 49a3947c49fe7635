import { Button, Checkbox, Field } from '@chakra-ui/react';
import { omit } from 'es-toolkit';
import type { ReactElement } from 'react';
import {
  circuitNameFault,
  circuitsOf,
  joinCircuit,
  renameCircuit,
  separateCoils,
  shapeSettings,
  withCircuitSettings,
  type Circuit,
} from '../../../design/replica';
import type { ShapeSettings } from '../../../design/replica/physics';
import { MACHINE_LIMITS } from '../../../formats/machine/limits';
import { NumberField } from '../../ui/NumberField';
import { Select } from '../../ui/Select';
import { TextRow } from '../../ui/TextRow';
import { aboveZero, idsOf, type Editing, type Selecting } from './fields';

const OWN_CIRCUIT = -1;

const SUPPLY_FIELDS = [
  [
    'slew',
    'Slew rate',
    'V/s',
    'How fast the supply can change its voltage.',
    { check: aboveZero, most: 1e15 },
  ],
  ['delay', 'Delay', 's', "From a request to the start of the supply's answer.", { least: 0, most: 10 }],
  ['lag', 'Lag', 's', 'The time constant with which the supply follows a request.', { least: 0, most: 10 }],
] as const;

function CircuitFields({ drawing, onChange, circuit }: Editing & { circuit: Circuit }): ReactElement {
  const set = (change: ShapeSettings): void => onChange(withCircuitSettings(drawing, [[circuit, change]]));
  return (
    <>
      {shapeSettings(circuit.coils[0].shape).circuit !== undefined && (
        <TextRow
          label="Circuit"
          help="Its name, and that of its signal."
          keptAs="circuit"
          waits
          value={circuit.name}
          check={(text) => circuitNameFault(drawing, circuit, text.trim())}
          onChange={(text) => onChange(renameCircuit(drawing, circuit, text.trim()))}
        />
      )}
      <NumberField
        label="Current"
        unit="A"
        help="In one turn, and the same in all coils of its circuit."
        keptAs="current"
        value={circuit.current}
        onChange={(current) => set({ current })}
      />
      <Checkbox.Root
        size="xs"
        checked={circuit.held}
        onCheckedChange={({ checked }) => set({ held: checked === true })}
      >
        <Checkbox.HiddenInput />
        <Checkbox.Control />
        <Checkbox.Label fontWeight="normal">Keep this current when fitting</Checkbox.Label>
      </Checkbox.Root>
      <NumberField
        label="Signal turns"
        help="In a simulation, the circuit's current signal is the amperes in one turn times this. Give its turns for signals in ampere-turns."
        keptAs="signal turns"
        value={circuit.signalTurns}
        check={aboveZero}
        onChange={(signalTurns) => set({ signalTurns })}
      />
      {SUPPLY_FIELDS.map(([key, label, unit, help, rules]) => (
        <NumberField
          key={key}
          {...{ label, unit, help, ...rules }}
          keptAs={label.toLowerCase()}
          placeholder="Ideal"
          value={circuit.supply[key]}
          onChange={(value) => set({ supply: { ...circuit.supply, [key]: value } })}
          onClear={() => set({ supply: omit(circuit.supply, [key]) })}
        />
      ))}
    </>
  );
}

/** The wiring of the selected coils, and their circuit if they have the same one. */
export function CoilPhysics({ selectedIds, onSelect, ...editing }: Editing & Selecting): ReactElement {
  const { drawing, onChange } = editing;
  const selected = new Set(selectedIds);
  const circuits = circuitsOf(drawing);
  const involved = circuits.filter((each) => idsOf(each).some((id) => selected.has(id)));
  const coils = involved.flatMap((each) => each.coils).filter(({ shape }) => selected.has(shape.id));
  const circuit = involved.length === 1 ? involved[0] : undefined;
  const coilCount = involved.flatMap(idsOf).length;
  const isAlone = coilCount === involved.length;
  const choices = circuits.flatMap((each, i) =>
    (each === circuit ? !isAlone : i < MACHINE_LIMITS.circuits) ? [[i, each.name] as const] : [],
  );
  return (
    <>
      {circuit && <CircuitFields {...editing} circuit={circuit} />}
      <Field.Root flexDirection="row" alignItems="center">
        <Field.Label flexShrink="0" fontSize="xs" fontWeight="normal">
          In series with
        </Field.Label>
        <Select<number>
          size="xs"
          placeholder="Mixed"
          value={isAlone ? OWN_CIRCUIT : circuit && circuits.indexOf(circuit)}
          options={[[OWN_CIRCUIT, 'Nothing'], ...choices]}
          onChange={(i) =>
            onChange(
              i === OWN_CIRCUIT ? separateCoils(drawing, coils) : joinCircuit(drawing, coils, circuits[i]),
            )
          }
        />
      </Field.Root>
      {coils.length < coilCount && (
        <Button
          size="2xs"
          variant="outline"
          colorPalette="gray"
          onClick={() => onSelect(involved.flatMap(idsOf))}
        >
          Select all {coilCount} coils of {circuit ? 'this circuit' : 'these circuits'}
        </Button>
      )}
    </>
  );
}
