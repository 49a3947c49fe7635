import { Flex, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import { FidelityBadge } from '../../ui/FidelityBadge';
import type { SelectedFile } from './files';
import { Swatch } from './Swatch';

/** A file's colour and name and, for a simulation's output, how far its twin's geometry can be trusted. */
export function FileLabel({ file: { label, colour, twin } }: { file: SelectedFile }): ReactElement {
  return (
    <Flex align="center" gap="1.5" maxW="md" minW="0">
      <Swatch colour={colour} />
      <Text truncate title={label}>
        {label}
      </Text>
      {twin && <FidelityBadge machine={{ fidelity: twin.fidelity, notes: `Simulated on ${twin.name}.` }} />}
    </Flex>
  );
}
