import { Button, Switch } from '@chakra-ui/react';
import { maxBy, minBy, round } from 'es-toolkit';
import { useAtomValue } from 'jotai';
import { Egg } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Shape } from '../../../../model/replica/drawing';
import type { PlasmaShape } from '../../../../model/replica/plasmaShape';
import { restingDrawingAtom, useAct } from '../atoms';
import { changeDrawing } from '../editor/commands';
import { centreOf, outlineOf, shapeBounds, sizeOf } from '../geometry/measure';
import { QuantityField, type QuantityProps } from '../panel/fields';
import { BarPopover } from './BarPopover';

const DECIMALS = 9;
const SEVERITY = {
  step: 0.1,
  least: 0,
  help: '0 rounds this end. Above 0 it is a corner, and sharper the smaller the number.',
};

const FIELDS: Record<Exclude<keyof PlasmaShape, 'show'>, Omit<QuantityProps, 'value' | 'onChange'>> = {
  R: { label: 'Major radius R', unit: 'mm', step: 10 },
  Z: { label: 'Height Z', unit: 'mm', step: 10 },
  a: { label: 'Minor radius a', unit: 'mm', step: 10, least: 0 },
  upperElongation: { label: 'Upper elongation', step: 0.05, least: 0 },
  lowerElongation: { label: 'Lower elongation', step: 0.05, least: 0 },
  upperTriangularity: { label: 'Upper triangularity', step: 0.05 },
  lowerTriangularity: { label: 'Lower triangularity', step: 0.05 },
  upperXPointSeverity: { label: 'Upper X-point severity', ...SEVERITY },
  lowerXPointSeverity: { label: 'Lower X-point severity', ...SEVERITY },
};

/** The share of the limiter's width and height that a plasma placed in it takes. */
const FILL = 0.8;
const MOST_ELONGATION = 1.8;

/** A first guess that leans the way the limiter does. */
function placedIn(limiter: Shape): Partial<PlasmaShape> {
  const box = shapeBounds(limiter);
  const [centre, size] = [centreOf(box), sizeOf(box)];
  const elongation = round(Math.min(MOST_ELONGATION, size.y / size.x), 2);
  const triangularityAt = (height: number): number => {
    const tip = outlineOf(limiter).filter(({ y }) => Math.abs(y - height) <= 0.02 * size.y);
    const middle = (minBy(tip, ({ x }) => x)!.x + maxBy(tip, ({ x }) => x)!.x) / 2;
    return round((centre.x - middle) / (size.x / 2), 2) + 0;
  };
  return {
    R: round(centre.x),
    Z: round(centre.y) + 0,
    a: round((FILL * size.x) / 2),
    upperElongation: elongation,
    lowerElongation: elongation,
    upperTriangularity: triangularityAt(box.top),
    lowerTriangularity: triangularityAt(box.bottom),
  };
}

function PlasmaFields(): ReactElement {
  const act = useAct();
  const { plasmaShape, shapes } = useAtomValue(restingDrawingAtom);
  const limiter = shapes.find((shape) => shape.element === 'limiter' && sizeOf(shapeBounds(shape)).x > 0);
  const change = (values: Partial<PlasmaShape>): void =>
    act(
      changeDrawing((drawing) => ({
        ...drawing,
        plasmaShape: { ...drawing.plasmaShape, show: true, ...values },
      })),
    );
  return (
    <>
      <Switch.Root
        size="sm"
        my="1"
        checked={plasmaShape.show}
        onCheckedChange={({ checked }) => change({ show: checked })}
      >
        <Switch.HiddenInput />
        <Switch.Control />
        <Switch.Label>Show</Switch.Label>
      </Switch.Root>
      {(Object.keys(FIELDS) as (keyof typeof FIELDS)[]).map((key) => (
        <QuantityField
          key={key}
          {...FIELDS[key]}
          isLive
          decimals={DECIMALS}
          value={plasmaShape[key]}
          onChange={(value) => change({ [key]: value })}
        />
      ))}
      <Button
        size="xs"
        variant="outline"
        mt="1"
        disabled={!limiter}
        onClick={() => change(placedIn(limiter!))}
      >
        Place inside the limiter
      </Button>
    </>
  );
}

export function PlasmaPopover(): ReactElement {
  return (
    <BarPopover title="Plasma shape" shortTitle="Plasma" icon={Egg} width="19rem">
      <PlasmaFields />
    </BarPopover>
  );
}
