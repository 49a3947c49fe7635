import { Center, Text } from '@chakra-ui/react';
import { CloudUpload } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';

/** Takes files that are dropped anywhere on the window, which would otherwise navigate to them. */
export function DropTarget({
  label,
  onFiles,
}: {
  label: string;
  onFiles(files: File[]): void;
}): ReactElement | null {
  // Each element that the pointer crosses reports an entry and an exit of its own.
  const [depth, setDepth] = useState(0);
  const handle = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type === 'dragenter') setDepth((before) => before + 1);
    if (event.type === 'dragleave') setDepth((before) => Math.max(0, before - 1));
    if (event.type === 'drop') {
      setDepth(0);
      onFiles([...event.dataTransfer.files]);
    }
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['dragenter', 'dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, (event) => handle(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  if (depth === 0) return null;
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
