import { Button, Dialog, Text } from '@chakra-ui/react';
import { useMutation } from '@tanstack/react-query';
import { Check, Copy, Download, Eye } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { MODAL_PADDING } from '../../ui/Modal';
import { saveFile } from '../../ui/saveFile';
import { copyImage, fileNameOf, makeImage, type ImageOrder } from './makeImage';
import { PreviewDialog } from './Previews';

/** How long the copy button shows its tick [ms]. */
const COPIED_FOR = 1000;

export function Actions({
  order,
  problem,
}: {
  order: ImageOrder;
  problem: string | undefined;
}): ReactElement {
  const [isPreviewing, setIsPreviewing] = useState(false);
  const quiet = { meta: { showsOwnError: true }, networkMode: 'always', gcTime: 0 } as const;
  const download = useMutation({ mutationFn: makeImage, ...quiet });
  const copy = useMutation({ mutationFn: copyImage, ...quiet });
  const { isSuccess: isCopied, reset } = copy;
  useEffect(() => {
    if (!isCopied) return;
    const timer = setTimeout(reset, COPIED_FOR);
    return () => clearTimeout(timer);
  }, [isCopied, reset]);

  const failure = [download, copy].find(({ error, variables }) => error && variables === order)?.error;
  const common = { size: 'sm', flexGrow: { base: 1, md: 0 }, disabled: problem !== undefined } as const;
  const lesser = { ...common, variant: 'outline', colorPalette: 'gray' } as const;
  return (
    <Dialog.Footer flexWrap="wrap" gap="2" pt="3" px={MODAL_PADDING}>
      <Text role="alert" flex="1 1 16rem" fontSize="xs" color="fg.error" _empty={{ display: 'none' }}>
        {problem ?? failure?.message}
      </Text>
      <Button {...lesser} onClick={() => setIsPreviewing(true)}>
        <Eye /> Open preview
      </Button>
      <Button {...lesser} loading={copy.isPending} onClick={() => copy.mutate(order)}>
        {isCopied ? <Check aria-label="Copied" /> : <Copy />} Copy image
      </Button>
      <Button
        {...common}
        loading={download.isPending}
        loadingText="Drawing…"
        // Closing the dialog cancels it, since this listener goes with the button.
        onClick={() => download.mutate(order, { onSuccess: (image) => saveFile(image, fileNameOf(order)) })}
      >
        <Download /> Download image
      </Button>
      {isPreviewing && <PreviewDialog order={order} onClose={() => setIsPreviewing(false)} />}
    </Dialog.Footer>
  );
}
