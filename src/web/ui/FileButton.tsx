import { Button, type ButtonProps } from '@chakra-ui/react';
import { useRef, type ReactElement } from 'react';

interface FileButtonProps extends ButtonProps {
  accept?: string;
  onFile(file: File): void;
}

export function FileButton({ accept, onFile, ...button }: FileButtonProps): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // Or choosing the same file again, after mending it, would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}
