import { Button, Flex, Progress, Text } from '@chakra-ui/react';
import { Upload as UploadIcon, X } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { UPLOAD_FORMATS } from '../../../model/files/fileNames';
import { formatBytes } from '../../../model/text/bytes';
import { Hint } from '../../ui/Hint';
import { Panel } from '../../ui/Page';
import type { Upload } from './useUpload';

export const NEEDS_WRITE_ACCESS = 'Only the owner and editors can upload files.';

interface UploadButtonProps {
  upload: Upload | undefined;
  disabled: boolean;
  onFiles(files: File[]): void;
}

export function UploadButton({ upload, disabled, onFiles }: UploadButtonProps): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const progress =
    upload && (upload.share < 1 ? `Uploading... ${Math.floor(100 * upload.share)}%` : 'Verifying upload...');
  const hint = upload
    ? 'Click to cancel'
    : disabled
      ? NEEDS_WRITE_ACCESS
      : `${UPLOAD_FORMATS}, or a shot's G-EQDSK files`;
  return (
    <>
      <Hint text={hint} placement="bottom">
        <Button
          size="sm"
          minW={upload && '44'}
          variant={upload ? 'outline' : 'solid'}
          disabled={disabled && !upload}
          onClick={() => (upload ? upload.abort() : picker.current?.click())}
        >
          {upload ? <X /> : <UploadIcon />}
          {progress ?? 'Upload File'}
        </Button>
      </Hint>
      <input
        ref={picker}
        type="file"
        hidden
        disabled={disabled}
        multiple
        onChange={({ target }) => {
          onFiles([...(target.files ?? [])]);
          // Otherwise choosing the same file again is no change.
          target.value = '';
        }}
      />
    </>
  );
}

export function UploadProgress({ upload: { name, size, share } }: { upload: Upload }): ReactElement {
  return (
    <Panel px="4" py="3" fontVariantNumeric="tabular-nums">
      <Progress.Root size="xs" value={share < 1 ? Math.floor(100 * share) : null}>
        <Flex gap="4" mb="2" justify="space-between">
          <Progress.Label display="block" truncate>
            {name}
          </Progress.Label>
          <Text color="fg.muted" flexShrink="0">
            {formatBytes(Math.round(share * size))} of {formatBytes(size)}
          </Text>
        </Flex>
        <Progress.Track>
          <Progress.Range />
        </Progress.Track>
      </Progress.Root>
    </Panel>
  );
}
