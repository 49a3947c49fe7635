import { Checkbox, Field, NativeSelect, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { metadataNumber, withShape, type Shape } from '../../../model/replica/drawing';
import {
  circuitsOf,
  joinCircuit,
  separateCoils,
  shapeSettings,
  STAINLESS_STEEL,
  withCircuitSettings,
  withSettings,
} from '../../../model/replicaMachine';
import { MACHINE_LIMITS } from '../../../model/machineFile/limits';
import type { ShapeSettings } from '../../../model/replicaMachine/physics';
import { NumberField } from '../../ui/NumberField';
import { Section, WallThickness, type Editing } from './fields';

const OWN_CIRCUIT = '';

function CoilPhysics({ drawing, onChange, shape }: Editing & { shape: Shape }): ReactElement {
  const circuits = circuitsOf(drawing);
  const circuit = circuits.find(({ coils }) => coils.some((coil) => coil.shape === shape))!;
  const coil = circuit.coils.filter((each) => each.shape === shape);
  const isShared = circuit.coils.length > 1;
  const set = (change: ShapeSettings): void => onChange(withCircuitSettings(drawing, [[circuit, change]]));
  const wire = (name: string): void => {
    const target = circuits.find((each) => each.name === name);
    onChange(target ? joinCircuit(drawing, coil, target) : separateCoils(drawing, coil));
  };
  const choices = circuits.filter((each, i) => (each === circuit ? isShared : i < MACHINE_LIMITS.circuits));
  return (
    <>
      <NumberField
        label="Current"
        unit="A"
        help="In one turn, and the same in all coils of its circuit."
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
      <Field.Root flexDirection="row" alignItems="center">
        <Field.Label flexShrink="0" fontSize="xs" fontWeight="normal">
          In series with
        </Field.Label>
        <NativeSelect.Root size="xs">
          <NativeSelect.Field
            value={isShared ? circuit.name : OWN_CIRCUIT}
            onChange={({ target }) => wire(target.value)}
          >
            <option value={OWN_CIRCUIT}>Nothing</option>
            {choices.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </NativeSelect.Field>
          <NativeSelect.Indicator />
        </NativeSelect.Root>
      </Field.Root>
      <NumberField
        label="Signal turns"
        unit=""
        help="In a simulation, the circuit's current signal is the amperes in one turn times this. Give its turns for signals in ampere-turns."
        value={circuit.signalTurns}
        error={circuit.signalTurns > 0 ? undefined : 'It must be above 0.'}
        onChange={(signalTurns) => set({ signalTurns })}
      />
    </>
  );
}

function PassivePhysics({ drawing, onChange, shape }: Editing & { shape: Shape }): ReactElement {
  const value = shapeSettings(shape).resistivity ?? STAINLESS_STEEL;
  return (
    <NumberField
      label="Resistivity"
      unit="Ω·m"
      help="Gives the resistance where none is stated. Stainless steel has 7.4e-7, and copper 1.7e-8."
      value={value}
      disabled={metadataNumber(shape, 'resistance') !== 0}
      error={value > 0 ? undefined : 'It must be above 0.'}
      onChange={(resistivity) =>
        onChange(withShape(drawing, shape.id, (each) => withSettings(each, { resistivity })))
      }
    />
  );
}

/** What a simulation needs of one shape, for the inspector. */
export function ShapePhysics({ shapeId, ...editing }: Editing & { shapeId: string }): ReactElement | null {
  const shape = editing.drawing.shapes.find(({ id }) => id === shapeId);
  if (!shape || ['limiter', 'probe', 'loop'].includes(shape.element)) return null;
  return (
    // A number that is half typed must not pass to the next shape.
    <Section key={shapeId} title="In simulations">
      {shape.element === 'coil' && <CoilPhysics {...editing} shape={shape} />}
      {shape.element === 'passive' && <PassivePhysics {...editing} shape={shape} />}
      {shape.element === 'vessel' && <WallThickness {...editing} vessel={shape} label="Wall thickness" />}
      {(shape.element === 'tf_coil' || shape.element === 'blanket') && (
        <Text fontSize="xs" color="fg.muted">
          It is only drawn, and has no effect on the plasma.
        </Text>
      )}
    </Section>
  );
}
