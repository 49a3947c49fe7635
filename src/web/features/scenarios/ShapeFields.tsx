import { Button, Checkbox, Flex, Stack, Text } from '@chakra-ui/react';
import { omit, range } from 'es-toolkit';
import type { ReactElement } from 'react';
import { SCENARIO_LIMITS, type Scenario, type ScenarioShape } from '../../../formats/scenario';
import { tidy } from '../../../formats/scenario/shapeOfEquilibrium';
import type { Point } from '../../../model/geometry/curves';
import type { ShapeHalf, ShapeParameters } from '../../../model/geometry/targetShape';
import { listed } from '../../../model/text/listed';
import { FileButton } from '../../ui/FileButton';
import { NumberField } from '../../ui/NumberField';
import { Select } from '../../ui/Select';
import type { Edit } from './editing/history';
import { withKeyframe } from './editing/keyframes';
import { parametersOf, shapeNameAt, withOwnShape, withParameters, withShape } from './editing/shapes';

const SIDES = { upper: 'Upper', lower: 'Lower' } as const;

function Check({
  label,
  checked,
  disabled,
  onChange,
}: {
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}): ReactElement {
  return (
    <Checkbox.Root
      size="sm"
      {...{ checked, disabled }}
      onCheckedChange={(details) => onChange(details.checked === true)}
    >
      <Checkbox.HiddenInput />
      <Checkbox.Control />
      <Checkbox.Label fontSize="xs" fontWeight="normal">
        {label}
      </Checkbox.Label>
    </Checkbox.Root>
  );
}

function Measures({
  shape,
  struck,
  onChange,
}: {
  shape: ScenarioShape;
  struck: readonly Point[];
  onChange(shape: ScenarioShape): void;
}): ReactElement {
  const measured = parametersOf(shape);
  const set = (change: Partial<ShapeParameters>): void =>
    onChange(withParameters(shape, { ...measured, ...change }));
  const isAimed = Boolean(shape.strike_points?.length);
  return (
    <>
      <NumberField
        label="Major radius"
        unit="m"
        value={measured.r}
        least={0.01}
        most={20}
        step={0.005}
        waits
        onChange={(r) => set({ r })}
      />
      <NumberField
        label="Height"
        unit="m"
        value={measured.z}
        least={-10}
        most={10}
        step={0.005}
        waits
        onChange={(z) => set({ z })}
      />
      <NumberField
        label="Minor radius"
        unit="m"
        value={measured.minorRadius}
        least={0.01}
        most={10}
        step={0.005}
        waits
        onChange={(minorRadius) => set({ minorRadius })}
      />
      {(['upper', 'lower'] as const).map((side) => {
        const setHalf = (change: Partial<ShapeHalf>): void =>
          set({ [side]: { ...measured[side], ...change } });
        return (
          <Stack key={side} gap="1.5">
            <NumberField
              label={`${SIDES[side]} elongation`}
              value={measured[side].elongation}
              least={0.3}
              most={4}
              step={0.01}
              waits
              onChange={(elongation) => setHalf({ elongation })}
            />
            <NumberField
              label={`${SIDES[side]} triangularity`}
              value={measured[side].triangularity}
              least={-0.95}
              most={0.95}
              step={0.01}
              waits
              onChange={(triangularity) => setHalf({ triangularity })}
            />
            <Check
              label={`${SIDES[side]} X-point`}
              checked={measured[side].xPoint}
              onChange={(xPoint) => setHalf({ xPoint })}
            />
          </Stack>
        );
      })}
      <Check
        label="Aim the strike points"
        checked={isAimed}
        disabled={!isAimed && (shape.x_points.length === 0 || struck.length === 0)}
        onChange={(aims) =>
          onChange(
            aims
              ? { ...shape, strike_points: struck.map(tidy) }
              : (omit(shape, ['strike_points']) as ScenarioShape),
          )
        }
      />
    </>
  );
}

interface ShapeFieldsProps {
  scenario: Scenario;
  index: number;
  /** Where the design's legs meet the wall at that keyframe. */
  struck: readonly Point[];
  edit: Edit;
  onFile(file: File): void;
}

export function ShapeFields({ scenario, index, struck, edit, onFile }: ShapeFieldsProps): ReactElement {
  const { keyframes, shapes } = scenario;
  const name = shapeNameAt(scenario, index);
  const others = range(keyframes.length).filter((i) => i !== index && shapeNameAt(scenario, i) === name);
  const options = [
    ...(index > 0 ? [['', 'As its neighbours'] as const] : []),
    ...Object.keys(shapes).map((each) => [each, each] as const),
  ];
  return (
    <Stack gap="1.5">
      <Flex gap="2">
        <Select
          label="Shape"
          size="xs"
          value={keyframes[index].shape ?? ''}
          options={options}
          onChange={(shape) => edit((present) => withKeyframe(present, index, { shape: shape || undefined }))}
        />
        <Button
          size="xs"
          variant="outline"
          disabled={Object.keys(shapes).length >= SCENARIO_LIMITS.shapes}
          onClick={() => edit((present) => withOwnShape(present, index))}
        >
          New shape
        </Button>
      </Flex>
      <Text fontSize="xs" color="fg.muted">
        {name === undefined
          ? 'Here one shape blends into the next. Make a new shape to change it.'
          : others.length > 0 &&
            `A change also holds for keyframe${others.length > 1 ? 's' : ''} ${listed(
              others.map((i) => String(i + 1)),
              8,
            )}.`}
      </Text>
      {name !== undefined && (
        <Measures
          shape={shapes[name]}
          struck={struck}
          onChange={(shape) => edit((present) => withShape(present, name, shape))}
        />
      )}
      <FileButton size="xs" variant="outline" onFile={onFile}>
        Take the shape of a G-EQDSK file
      </FileButton>
    </Stack>
  );
}
