import { Button, Center, Text, type ButtonProps } from '@chakra-ui/react';
import { AnimatePresence, motion } from 'framer-motion';
import { FileUp } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { useFileDrop } from '../../ui/useFileDrop';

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
  const isDragging = useFileDrop(onFiles);
  return (
    <AnimatePresence>
      {isDragging && (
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
