import { DataList, Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import type { PlasmaFit } from '../../../design/goals';
import { quantity, rounded } from '../../../model/text/digits';
import { MAX_GROWTH_RATE } from '../../../solver/bridge/codes';

function growth(rate: number): string {
  if (rate === 0) return '0: stable';
  if (rate >= MAX_GROWTH_RATE) return 'Nothing slows it';
  return `${rounded(rate, 3)} /s (${quantity(1 / rate, 's')})`;
}

export function FitResult({ fit, isStale }: { fit: PlasmaFit; isStale: boolean }): ReactElement {
  const rows = [
    ['Boundary', ['Limited', 'Single null', 'Double null'][fit.xPoints.length]],
    ['Farthest from the shape', `${rounded(1e3 * fit.error, 2)} mm`],
    ['Elongation, triangularity', `${fit.elongation.toFixed(2)}, ${fit.triangularity.toFixed(2)}`],
    ['q95', fit.q95.toFixed(2)],
    ['Vertical growth rate', growth(fit.growthRate)],
  ];
  return (
    <Stack role="status" aria-label="Fit" gap="1.5" p="2" rounded="md" bg="bg.muted" fontSize="xs">
      {isStale && <Text fontWeight="medium">The drawing has changed since this fit.</Text>}
      <DataList.Root orientation="horizontal" size="sm" gap="0.5">
        {rows.map(([label, value]) => (
          <DataList.Item key={label} gap="2" justifyContent="space-between">
            <DataList.ItemLabel minW="0">{label}</DataList.ItemLabel>
            <DataList.ItemValue flex="none" color={isStale ? 'fg.muted' : undefined}>
              {value}
            </DataList.ItemValue>
          </DataList.Item>
        ))}
      </DataList.Root>
      {!isStale &&
        fit.remarks.map((remark) => (
          <Text key={remark} color="orange.fg">
            {remark}
          </Text>
        ))}
    </Stack>
  );
}
