import { Button, Flex, Text } from '@chakra-ui/react';
import { useAtom, useSetAtom, useStore } from 'jotai';
import { Image } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { InlineAlert } from '../../../ui/InlineAlert';
import { NumberField } from '../../../ui/NumberField';
import { RefusalScope } from '../../../ui/refusals';
import { cameraAtom } from '../atoms';
import { LENGTH } from '../numberKinds';
import { backgroundAtom, choosePictureAtom, type DEFAULT_PLACEMENT } from '../storage/background';
import { BarPopover } from './BarPopover';
import { FileButton } from '../../../ui/FileButton';

function BackgroundFields(): ReactElement {
  const store = useStore();
  const [background, setBackground] = useAtom(backgroundAtom);
  const choosePicture = useSetAtom(choosePictureAtom);
  const [error, setError] = useState<Error>();
  const { picture } = background;
  const choose = (file?: File): void => void choosePicture(file).then(() => setError(undefined), setError);
  const bound = (
    key: keyof typeof DEFAULT_PLACEMENT,
  ): { waits: false; value: number; onChange(value: number): void } => ({
    waits: false,
    value: background[key],
    onChange: (value) => setBackground((before) => ({ ...before, [key]: value })),
  });

  function fillView(aspect: number): void {
    const { centre, zoom, width, height } = store.get(cameraAtom);
    const fitted = Math.ceil(Math.min(width, height * aspect) / zoom);
    setBackground({ ...background, x: Math.round(centre.x), y: Math.round(centre.y), width: fitted });
  }

  return (
    <>
      <Text fontSize="xs" color="fg.muted" overflowWrap="anywhere">
        {picture?.name ?? 'A picture to trace. It stays in this browser, and is not exported.'}
      </Text>
      {error && <InlineAlert status="error" title={error.message} />}
      <Flex gap="1.5" mb="1">
        <FileButton size="xs" variant="outline" accept="image/*" onFile={choose}>
          Choose image
        </FileButton>
        {picture && (
          <>
            <Button size="xs" variant="outline" colorPalette="gray" onClick={() => fillView(picture.aspect)}>
              Fill view
            </Button>
            <Button size="xs" variant="outline" colorPalette="gray" onClick={() => choose()}>
              Remove
            </Button>
          </>
        )}
      </Flex>
      <NumberField label="Opacity" least={0} most={1} step={0.1} {...bound('opacity')} />
      <NumberField label="Image centre R" {...LENGTH} {...bound('x')} />
      <NumberField label="Image centre Z" {...LENGTH} {...bound('y')} />
      <NumberField label="Image width" {...LENGTH} least={1} {...bound('width')} />
    </>
  );
}

export function BackgroundPopover(): ReactElement {
  return (
    <BarPopover title="Background image" shortTitle="Image" icon={Image}>
      {/* Nothing that is saved or fitted uses these numbers. */}
      <RefusalScope value={null}>
        <BackgroundFields />
      </RefusalScope>
    </BarPopover>
  );
}
