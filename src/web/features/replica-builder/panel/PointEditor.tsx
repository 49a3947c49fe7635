import { Button, Flex } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Shape } from '../../../../model/replica/drawing';
import { signedArea } from '../../../../model/replica/outline';
import { NumberField } from '../../../ui/NumberField';
import { editorPart, useAct } from '../atoms';
import { IconAction } from '../../../ui/IconAction';
import { changeShapes, removePoint, reshape } from '../editor/commands';
import { shapesWithIds, type Editor } from '../editor/state';
import { reveal } from '../editor/view';
import { curveEdge, edgeAt, splitEdge, withoutPoint, withPointAt } from '../geometry/points';
import { midpoint, minus, plus, times } from '../geometry/vectors';
import { LENGTH } from '../numberKinds';
import { Section } from './Section';

const activePointAtom = editorPart(({ activePoint }) => activePoint);
/** Of a newly curved edge, as a share of its length. */
const BULGE = 0.1;
const SMALL_BUTTON = { size: '2xs', variant: 'outline', colorPalette: 'gray', flex: 1 } as const;

function addAfter(editor: Editor, shape: Shape, index: number): Editor {
  const edge = edgeAt(shape, index);
  return reshape(editor, splitEdge(shape, edge, 0.5), edge.start + (edge.middle ? 2 : 1));
}

function toggleCurve(editor: Editor, shape: Shape, index: number): Editor {
  const edge = edgeAt(shape, index);
  if (edge.middle) return removePoint(editor, shape, edge.start + 1);
  const { x, y } = minus(edge.to, edge.from);
  const outwards = times({ x: y, y: -x }, signedArea(shape.points) < 0 ? -BULGE : BULGE);
  return reshape(
    editor,
    curveEdge(shape, edge, plus(midpoint(edge.from, edge.to), outwards)),
    edge.start + 1,
  );
}

/** All that the pointer can do to a polygon's points, for exact values, keyboards and fingers. */
export function PointEditor({ shape }: { shape: Shape }): ReactElement {
  const act = useAct();
  const { id, points } = shape;
  const index = Math.min(useAtomValue(activePointAtom), points.length - 1);
  const point = points[index];
  const step = (by: number) => () => {
    const activePoint = (index + by + points.length) % points.length;
    act((editor) => reveal({ ...editor, activePoint }, points[activePoint]));
  };
  const onCurrent = (change: typeof addAfter) => () =>
    act((editor) => {
      const [current] = shapesWithIds(editor.drawing, [id]);
      return current?.points[index] ? change(editor, current, index) : editor;
    });
  const move = (axis: 'x' | 'y') => (value: number) =>
    act(
      changeShapes([id], (current) =>
        withPointAt(current, index, { ...current.points[index], [axis]: value }),
      ),
    );

  const steppers = (
    <Flex>
      <IconAction label="Previous point" icon={ChevronLeft} onClick={step(-1)} />
      <IconAction label="Next point" icon={ChevronRight} onClick={step(1)} />
    </Flex>
  );
  return (
    <Section
      title={`${point.isCurveControl ? 'Curve point' : 'Point'} ${index + 1} of ${points.length}`}
      actions={steppers}
    >
      {(['x', 'y'] as const).map((axis) => (
        <NumberField
          key={`${axis} ${index}`}
          keptAs={`${axis} ${index}`}
          label={axis === 'x' ? 'Point R' : 'Point Z'}
          {...LENGTH}
          value={point[axis]}
          onChange={move(axis)}
        />
      ))}
      <Flex gap="1.5" mt="1">
        <Button {...SMALL_BUTTON} onClick={onCurrent(addAfter)}>
          Add point
        </Button>
        <Button {...SMALL_BUTTON} onClick={onCurrent(toggleCurve)}>
          {edgeAt(shape, index).middle ? 'Straighten' : 'Curve edge'}
        </Button>
        <Button {...SMALL_BUTTON} disabled={!withoutPoint(shape, index)} onClick={onCurrent(removePoint)}>
          Remove point
        </Button>
      </Flex>
    </Section>
  );
}
