import { Flex, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { Fidelity } from '../../../model/machine';
import { FidelityBadge } from '../../ui/FidelityBadge';
import type { SelectedFile } from './files';
import { Swatch } from './Swatch';

/** A file's colour and name and, for a simulation's output, how far its twin's geometry can be trusted. */
export function FileLabel({
  file: { label, colour, description, device_name },
}: {
  file: SelectedFile;
}): ReactElement {
  // The runner says it in the output's description.
  const fidelity = Fidelity.safeParse(/geometry is (\w+)\.$/.exec(description ?? '')?.[1]).data;
  return (
    <Flex align="center" gap="1.5" maxW="md" minW="0">
      <Swatch colour={colour} />
      <Text truncate title={label}>
        {label}
      </Text>
      {fidelity && <FidelityBadge machine={{ fidelity, notes: `Simulated on ${device_name}.` }} />}
    </Flex>
  );
}
