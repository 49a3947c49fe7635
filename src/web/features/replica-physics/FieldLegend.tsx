import { Box, Flex, Text } from '@chakra-ui/react';
import { memo, type ReactElement } from 'react';
import type { FieldKernelName } from '../../../model/geometry/vacuumField';
import { quantity } from '../../../model/text/digits';
import { FIELD_GRADIENT } from '../../../render/fieldImage';

interface FieldLegendProps {
  /** The ends of the scale [T]. */
  bottom: number;
  top: number;
  fluxStep: number;
  kernel: FieldKernelName;
}

export const FieldLegend = memo(function FieldLegend({
  bottom,
  top,
  fluxStep,
  kernel,
}: FieldLegendProps): ReactElement {
  const decades = Array.from(
    { length: Math.round(Math.log10(top / bottom)) + 1 },
    (_, i) => bottom * 10 ** i,
  );
  return (
    <Box data-kernel={kernel} minW="9.5rem">
      <Text fontWeight="medium" smDown={{ srOnly: true }}>
        Poloidal field of the coils
      </Text>
      <Box
        h={{ base: '1.5', sm: '2.5' }}
        mt="1"
        rounded="xs"
        style={{ background: `linear-gradient(to right, ${FIELD_GRADIENT.join()})` }}
      />
      <Flex justify="space-between" color="fg.muted" fontSize="2xs">
        {decades.map((tesla) => (
          <span key={tesla}>{quantity(tesla, 'T')}</span>
        ))}
      </Flex>
      <Text color="fg.muted" smDown={{ srOnly: true }}>
        Lines every {quantity(fluxStep, 'Wb/rad')}
      </Text>
    </Box>
  );
});
