import { Flex, Slider } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { RotateCcw, RotateCw } from 'lucide-react';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { kindOf, type Shape } from '../../../../model/replica/drawing';
import type { Bounds } from '../../../../model/replica/outline';
import { NumberField } from '../../../ui/NumberField';
import { RefusalScope, useRefusals } from '../../../ui/refusals';
import { editorPart, useAct } from '../atoms';
import { IconAction } from '../../../ui/IconAction';
import { changeDrawing, changeShapes } from '../editor/commands';
import { shapesWithIds, withTransform } from '../editor/state';
import { boundsOfShapes, centreOf, sizeOf } from '../geometry/measure';
import { sidesOf, withSides, type Sides } from '../geometry/parallelogram';
import { withPointAt } from '../geometry/points';
import { resize, shift, SMALLEST_SIZE, transformed, turn, type Transform } from '../geometry/transforms';
import { directionOf, distance, minus, plus, towards } from '../geometry/vectors';
import { ANGLE, LENGTH } from '../numberKinds';
import { endGesture } from '../tools/pointer';
import { rotateTo, startRotation } from '../tools/selectTool';
import { Section } from './Section';

const ZERO = { x: 0, y: 0 };
const AXES = [
  { axis: 'x', name: 'R', size: 'Width' },
  { axis: 'y', name: 'Z', size: 'Height' },
] as const;

function Measure(props: ComponentProps<typeof NumberField>): ReactElement {
  return <NumberField keptAs={props.label} {...props} />;
}

/** Transforms shapes from the box that they have by then. */
function useTransform(shapes: Shape[]): (transformOf: (box: Bounds) => Transform) => void {
  const act = useAct();
  const ids = shapes.map(({ id }) => id);
  return (transformOf) =>
    act(
      changeDrawing((drawing) =>
        withTransform(drawing, ids, transformOf(boundsOfShapes(shapesWithIds(drawing, ids)))),
      ),
    );
}

function SideFields({ id, sides }: { id: string; sides: Sides }): ReactElement {
  const act = useAct();
  const bound = (key: keyof Sides): { value: number; onChange(value: number): void } => ({
    value: sides[key],
    onChange: (value) =>
      act(changeShapes([id], (shape) => withSides(shape, { ...sidesOf(shape)!, [key]: value }))),
  });
  return (
    <>
      <Measure label="First side" {...LENGTH} least={1} {...bound('first')} />
      <Measure label="Second side" {...LENGTH} least={1} {...bound('second')} />
      <Measure
        label="First angle"
        {...ANGLE}
        help="Between the first two sides, and kept from 0 to 180."
        {...bound('angle')}
      />
    </>
  );
}

function ProbePlacement({ probe: { id, points } }: { probe: Shape }): ReactElement {
  const act = useAct();
  const [tail, head] = points;
  const aim = (shape: Shape, degrees?: number, length?: number): Shape => {
    const [from, to] = shape.points;
    return withPointAt(
      shape,
      1,
      plus(from, towards(degrees ?? directionOf(minus(to, from)), length ?? distance(from, to))),
    );
  };
  return (
    <Section title="Geometry">
      {AXES.map(({ axis, name }) => (
        <Measure
          key={axis}
          label={name}
          {...LENGTH}
          value={tail[axis]}
          onChange={(value) =>
            act(
              changeShapes([id], (shape) =>
                transformed(shape, shift({ ...ZERO, [axis]: value - shape.points[0][axis] })),
              ),
            )
          }
        />
      ))}
      <Measure
        label="Direction"
        {...ANGLE}
        help="0 along +R, and 90 along +Z."
        value={directionOf(minus(head, tail))}
        onChange={(degrees) => act(changeShapes([id], (shape) => aim(shape, degrees)))}
      />
      <Measure
        label="Arrow length"
        {...LENGTH}
        least={1}
        value={distance(tail, head)}
        onChange={(length) => act(changeShapes([id], (shape) => aim(shape, undefined, length)))}
      />
    </Section>
  );
}

const degreesAtom = editorPart(({ gesture }) => (gesture?.kind === 'rotate' ? gesture.degrees : 0));

/** Turns the selection while it is held, and springs back to 0. */
function RotationSlider(): ReactElement {
  const act = useAct();
  const [isHeld, setIsHeld] = useState(false);
  const release = (): void => {
    setIsHeld(false);
    act(endGesture);
  };
  return (
    <Slider.Root
      aria-label={['Rotate']}
      flex="1"
      size="sm"
      min={-360}
      max={360}
      origin="center"
      thumbSize={{ width: 16, height: 16 }}
      value={[useAtomValue(degreesAtom)]}
      onValueChange={({ value: [degrees] }) => {
        setIsHeld(true);
        act((editor) => rotateTo(editor.gesture ? editor : startRotation(editor), degrees));
      }}
      onValueChangeEnd={release}
      onBlur={() => isHeld && release()}
    >
      <Slider.Control>
        <Slider.Track>
          <Slider.Range />
        </Slider.Track>
        <Slider.Thumbs />
      </Slider.Control>
    </Slider.Root>
  );
}

function Rotation({ shapes }: { shapes: Shape[] }): ReactElement {
  const transform = useTransform(shapes);
  const [degrees, setDegrees] = useState(90);
  const rotate = (sense: number) => () => transform((box) => turn(centreOf(box), sense * degrees));
  // A refused angle holds up only these buttons.
  const refusals = useRefusals();
  const disabled = refusals.isBlocking;
  return (
    <RefusalScope value={refusals}>
      <NumberField
        label="Rotate by"
        {...ANGLE}
        help="A negative angle turns the other way."
        least={-180}
        most={180}
        value={degrees}
        onChange={setDegrees}
      />
      <Flex align="center" gap="3">
        <IconAction label="Rotate clockwise" icon={RotateCw} disabled={disabled} onClick={rotate(-1)} />
        <RotationSlider />
        <IconAction label="Rotate anticlockwise" icon={RotateCcw} disabled={disabled} onClick={rotate(1)} />
      </Flex>
    </RefusalScope>
  );
}

export function Placement({ shapes }: { shapes: Shape[] }): ReactElement {
  const transform = useTransform(shapes);
  const kind = shapes.length === 1 ? kindOf(shapes[0]) : undefined;
  if (kind === 'vector') return <ProbePlacement probe={shapes[0]} />;
  const bounds = boundsOfShapes(shapes);
  const sides = kind === 'parallelogram' ? sidesOf(shapes[0]) : undefined;
  return (
    <Section title="Geometry">
      {AXES.map(({ axis, name }) => (
        <Measure
          key={axis}
          label={kind === 'point' ? name : `Centre ${name}`}
          {...LENGTH}
          value={centreOf(bounds)[axis]}
          onChange={(value) => transform((box) => shift({ ...ZERO, [axis]: value - centreOf(box)[axis] }))}
        />
      ))}
      {kind !== 'point' && (
        <>
          {AXES.map(({ axis, size }) => (
            <Measure
              key={axis}
              label={size}
              {...LENGTH}
              least={Math.min(SMALLEST_SIZE, sizeOf(bounds)[axis])}
              value={sizeOf(bounds)[axis]}
              onChange={(value) => transform((box) => resize(box, { ...sizeOf(box), [axis]: value }, ZERO))}
            />
          ))}
          {sides && <SideFields id={shapes[0].id} sides={sides} />}
          <Rotation shapes={shapes} />
        </>
      )}
    </Section>
  );
}
