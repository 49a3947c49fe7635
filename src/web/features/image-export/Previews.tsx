import { Box, Center, Dialog, Text } from '@chakra-ui/react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import { ModalFrame } from '../../ui/Modal';
import { Loading } from '../../ui/states';
import { useNewestTask } from '../../ui/useNewest';
import { makeImage, type ImageOrder } from './makeImage';

/** The longer side of the picture beside the settings [px]. */
const THUMBNAIL = 1200;
/** Shows through a transparent background. */
const CHEQUERS = 'repeating-conic-gradient(#d4d4d8 0 25%, #fff 0 50%) 0 0 / 16px 16px';

/** The last picture stays while the next is made. */
function OrderedImage({ order, alt }: { order: ImageOrder; alt: string }): ReactElement {
  const [url, setUrl] = useState<string>();
  const error = useNewestTask(
    useMemo(() => async () => setUrl(URL.createObjectURL(await makeImage(order))), [order]),
  );
  useEffect(() => () => void (url && URL.revokeObjectURL(url)), [url]);
  return (
    <Center position="absolute" inset="3">
      {error ? (
        <Text role="alert" color="fg.error" textAlign="center" maxW="sm">
          {error.message}
        </Text>
      ) : url ? (
        <img
          src={url}
          alt={alt}
          style={{ maxWidth: '100%', maxHeight: '100%', background: CHEQUERS, boxShadow: '0 1px 4px #0004' }}
        />
      ) : (
        <Loading label="Drawing…" />
      )}
    </Center>
  );
}

/** Follows the settings as they change, at a size that is quick to make. */
export function Thumbnail({ order }: { order: ImageOrder }): ReactElement {
  const small = useMemo((): ImageOrder => {
    const { width, height, format } = order.settings;
    const scale = Math.min(2, THUMBNAIL / Math.max(width, height));
    return { ...order, settings: { ...order.settings, scale, format: format === 'jpeg' ? format : 'png' } };
  }, [order]);
  return (
    <Box
      position="relative"
      flex={{ md: '1' }}
      flexShrink="0"
      h={{ base: '13rem', md: 'auto' }}
      minW="0"
      bg="bg.muted"
      rounded="md"
    >
      <OrderedImage order={small} alt="The image with the present settings" />
    </Box>
  );
}

/** The very file that a download gives. */
export function PreviewDialog({ order, onClose }: { order: ImageOrder; onClose(): void }): ReactElement {
  const { format, width, height, scale } = order.settings;
  return (
    <ModalFrame size="cover" margin={{ base: '2', md: '8' }} closeInset="3" onClose={onClose}>
      <Dialog.Header py="4" pe="14" alignItems="baseline" columnGap="3" flexWrap="wrap">
        <Dialog.Title flex="none">Preview</Dialog.Title>
        <Dialog.Description>{`${format} / ${width} x ${height} px / scale ${scale}`}</Dialog.Description>
      </Dialog.Header>
      <Box position="relative" flex="1" bg="bg.muted" roundedBottom="inherit">
        <OrderedImage order={order} alt="The image as it will be downloaded" />
      </Box>
    </ModalFrame>
  );
}
