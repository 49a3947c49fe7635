import { Button, Center, Text, type ButtonProps } from '@chakra-ui/react';
import { AnimatePresence, motion } from 'framer-motion';
import { FileUp } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState, type ReactElement } from 'react';

interface TakesFiles {
  onFiles(files: File[]): void;
}

export function ChooseFiles({
  onFiles,
  accept,
  ...props
}: TakesFiles & ButtonProps & { accept?: string }): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button size="2xs" variant="outline" onClick={() => picker.current?.click()} {...props} />
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        accept={accept}
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Or choosing the same file again, after mending it, would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}

/** Takes files that are dropped anywhere on the page. */
export function DropTarget({ onFiles, note }: TakesFiles & { note: string }): ReactElement {
  const load = useEffectEvent(onFiles);
  // Entering a child comes before leaving its parent, so the drag has left when the two counts are equal.
  const [depth, setDepth] = useState(0);

  useEffect(() => {
    const listening = new AbortController();
    const onFileDrag = (
      type: 'dragenter' | 'dragleave' | 'dragover' | 'drop',
      act: (files: File[]) => void,
    ): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          act([...event.dataTransfer.files]);
        },
        { signal: listening.signal },
      );
    onFileDrag('dragenter', () => setDepth((count) => count + 1));
    onFileDrag('dragleave', () => setDepth((count) => Math.max(0, count - 1)));
    onFileDrag('dragover', () => {});
    onFileDrag('drop', (files) => {
      setDepth(0);
      load(files);
    });
    return () => listening.abort();
  }, []);

  return (
    <AnimatePresence>
      {depth > 0 && (
        <Center
          asChild
          position="fixed"
          inset="3"
          zIndex="overlay"
          flexDirection="column"
          gap="2"
          bg="bg.panel/90"
          rounded="lg"
          borderWidth="2px"
          borderStyle="dashed"
          borderColor="colorPalette.solid"
          pointerEvents="none"
        >
          <motion.div
            initial={{ opacity: 0 }}
            animate={{ opacity: 1 }}
            exit={{ opacity: 0 }}
            transition={{ duration: 0.12 }}
          >
            <FileUp />
            <Text fontWeight="medium">Drop an input file, its steps file, or a G-EQDSK file</Text>
            <Text color="fg.muted">{note}</Text>
          </motion.div>
        </Center>
      )}
    </AnimatePresence>
  );
}
