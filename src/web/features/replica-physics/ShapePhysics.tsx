import { Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { shapeSettings, withSettings } from '../../../design/replica';
import { STAINLESS_STEEL } from '../../../model/materials';
import { metadataNumber, withShape, type Shape } from '../../../model/replica/drawing';
import { NumberField } from '../../ui/NumberField';
import { CoilPhysics } from './CoilPhysics';
import { aboveZero, Section, WallThickness, type Editing, type Selecting } from './fields';

function PassivePhysics({ drawing, onChange, shape }: Editing & { shape: Shape }): ReactElement {
  return (
    <NumberField
      label="Resistivity"
      unit="Ω·m"
      help="Gives the resistance where none is stated. Stainless steel has 7.4e-7, and copper 1.7e-8."
      keptAs="resistivity"
      value={shapeSettings(shape).resistivity ?? STAINLESS_STEEL}
      disabled={metadataNumber(shape, 'resistance') !== 0}
      check={aboveZero}
      onChange={(resistivity) =>
        onChange(withShape(drawing, shape.id, (each) => withSettings(each, { resistivity })))
      }
    />
  );
}

function fieldsOf(shapes: Shape[], props: Editing & Selecting): ReactElement | undefined {
  const [shape] = shapes;
  if (shapes.every(({ element }) => element === 'coil')) return <CoilPhysics {...props} />;
  if (shapes.length > 1) return undefined;
  if (shape.element === 'passive') return <PassivePhysics {...props} shape={shape} />;
  if (shape.element === 'vessel') return <WallThickness {...props} vessel={shape} label="Wall thickness" />;
  if (shape.element !== 'tf_coil' && shape.element !== 'blanket') return undefined;
  return (
    <Text fontSize="xs" color="fg.muted">
      It is only drawn, and has no effect on the plasma.
    </Text>
  );
}

/** What a simulation needs of the selected shapes, for the inspector. */
export function ShapePhysics({
  shapes,
  ...props
}: Editing & Selecting & { shapes: Shape[] }): ReactElement | null {
  const fields = fieldsOf(shapes, props);
  return fields ? <Section title="In simulations">{fields}</Section> : null;
}
