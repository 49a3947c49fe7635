import { Button, Stack, Switch } from '@chakra-ui/react';
import { useAtomValue } from 'jotai';
import { Egg } from 'lucide-react';
import type { ReactElement } from 'react';
import { outlineOf, shapeFilling } from '../../../../design/replica';
import type { PlasmaShape } from '../../../../model/replica/plasmaShape';
import { NumberField } from '../../../ui/NumberField';
import { notify } from '../../../ui/toaster';
import { restingDrawingAtom, useAct } from '../atoms';
import { changeDrawing } from '../editor/commands';
import { IN_RANGE, toDecimals } from '../numberKinds';
import { EDITS_DRAWING } from '../useShortcuts';
import { BarPopover } from './BarPopover';

const DECIMALS = 9;
const SEVERITY = {
  step: 0.1,
  least: 0,
  help: '0 rounds this end. Above 0 it is a corner, and sharper the smaller the number.',
};

type Field = { label: string; unit?: string; help?: string; step: number; least?: number };

const FIELDS: Record<Exclude<keyof PlasmaShape, 'show'>, Field> = {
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

function PlasmaFields(): ReactElement {
  const act = useAct();
  const { plasmaShape, shapes } = useAtomValue(restingDrawingAtom);
  const limiter = shapes.find(({ element }) => element === 'limiter');
  const change = (values: Partial<PlasmaShape>): void =>
    act(
      changeDrawing((drawing) => ({
        ...drawing,
        plasmaShape: { ...drawing.plasmaShape, show: true, ...values },
      })),
    );
  const place = (): void => {
    const filling = shapeFilling(outlineOf(limiter!));
    if (filling.a > 0) change(filling);
    else notify('info', 'No plasma fits', 'The middle of the limiter lies outside it.');
  };
  return (
    <Stack gap="1.5" {...EDITS_DRAWING}>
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
        <NumberField
          key={key}
          keptAs={`plasma ${key}`}
          {...IN_RANGE}
          {...FIELDS[key]}
          isLong
          show={(value) => String(toDecimals(value, DECIMALS))}
          value={plasmaShape[key]}
          onChange={(value) => change({ [key]: toDecimals(value, DECIMALS) })}
        />
      ))}
      <Button size="xs" variant="outline" mt="1" disabled={!limiter} onClick={place}>
        Place inside the limiter
      </Button>
    </Stack>
  );
}

export function PlasmaPopover(): ReactElement {
  return (
    <BarPopover title="Plasma shape" shortTitle="Plasma" icon={Egg} width="19rem">
      <PlasmaFields />
    </BarPopover>
  );
}
