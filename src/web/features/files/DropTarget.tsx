import { Center, Text } from '@chakra-ui/react';
import { CloudUpload } from 'lucide-react';
import type { ReactElement } from 'react';
import { useFileDrop } from '../../ui/useFileDrop';

export function DropTarget({
  label,
  onFiles,
}: {
  label: string;
  onFiles(files: File[]): void;
}): ReactElement | null {
  if (!useFileDrop(onFiles)) return null;
  return (
    <Center
      position="fixed"
      inset="4"
      zIndex="overlay"
      flexDirection="column"
      gap="2"
      pointerEvents="none"
      rounded="xl"
      borderWidth="2px"
      borderStyle="dashed"
      borderColor="brand.solid"
      bg="brand.subtle/90"
      color="brand.fg"
    >
      <CloudUpload size={40} />
      <Text fontSize="lg" fontWeight="semibold">
        {label}
      </Text>
    </Center>
  );
}
