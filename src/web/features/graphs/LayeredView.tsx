import { Button, Dialog, Flex, Menu, Text } from '@chakra-ui/react';
import { useAtom, useAtomValue } from 'jotai';
import { ImageDown, Layers } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { isFreeGraph, kindOf, type Graph } from '../../../graphs/freeGraph';
import { graphSettings } from '../../../graphs/graphSettings';
import { ModalFrame } from '../../ui/Modal';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { usePreference } from '../preferences';
import { layersAtom, type Picture } from './atoms';
import { NothingToDraw } from './CardStates';
import { Tool, UnitSelect } from './CardTools';
import { isInMetres } from './describeLayers';
import { FileLabel } from './FileLabel';
import type { SelectedFile } from './files';
import { isMapped } from './graphList';
import { Described, LayersPicture } from './LayersPicture';
import { Choice } from './settingFields';
import { CONTOUR_STYLE_NAMES } from './SettingsTabs';
import { SliderBar } from './SliderBar';
import { useCardFacts } from './useCardFacts';
import { useImageDialog } from './usePicture';
import { useCountedSlider } from './useSlider';
import { useLayeredView } from './useViewInAddress';

/** On a phone, beneath the title. */
const OWN_ROW = { mdDown: { order: 1, w: 'full' } };

function LayerSelector({
  graphs,
  files,
}: {
  graphs: readonly Graph[];
  files: readonly SelectedFile[];
}): ReactElement {
  const [ids, setIds] = useAtom(layersAtom);
  const isShown = (graph: Graph): boolean => ids!.includes(graph.id);
  return (
    <Menu.Root closeOnSelect={false} lazyMount positioning={{ placement: 'bottom-end' }}>
      <Menu.Trigger asChild>
        <Button size="xs" variant="outline" colorPalette="gray" disabled={graphs.length < 2}>
          <Layers /> Select layers
        </Button>
      </Menu.Trigger>
      <Menu.Positioner>
        <Menu.Content>
          {graphs.map((graph, i) => (
            <Menu.CheckboxItem
              key={graph.id}
              value={graph.id}
              checked={isShown(graph)}
              disabled={i === 0}
              onCheckedChange={(checked) =>
                setIds(
                  graphs.filter((each) => (each === graph ? checked : isShown(each))).map(({ id }) => id),
                )
              }
            >
              {graph.name}
              <Text as="span" ms="auto" ps="2" fontSize="xs" color="fg.muted">
                {i === 0 ? 'primary' : !isMapped(graph, files) && 'not mapped'}
              </Text>
              <Menu.ItemIndicator />
            </Menu.CheckboxItem>
          ))}
        </Menu.Content>
      </Menu.Positioner>
    </Menu.Root>
  );
}

interface LayeredViewProps {
  primary: Graph;
  graphs: readonly Graph[];
  files: readonly SelectedFile[];
}

/** Fills the window for as long as it is rendered. */
export function LayeredView({ primary, graphs, files }: LayeredViewProps): ReactElement {
  const ids = useAtomValue(layersAtom);
  const { close } = useLayeredView();
  const refusals = useRefusals();
  const style = usePreference(graphSettings);
  const pictureRef = useRef<Picture | null>(null);
  const openImageDialog = useImageDialog(pictureRef);
  const { described, facts } = useCardFacts(primary, files);
  useCountedSlider(primary.id, facts?.track?.isTime);
  const isOverlay = (graph: Graph): boolean =>
    !isFreeGraph(graph) && ['outline', 'point'].includes(kindOf(graph));
  const choices = [primary, ...(facts && isInMetres(facts) ? graphs.filter(isOverlay) : [])];

  return (
    <ModalFrame
      size="full"
      motionPreset="none"
      contentStyle={{ h: '100dvh', pb: '2' }}
      closeInset="1.5"
      onClose={close}
    >
      <Flex
        align="center"
        columnGap="2"
        rowGap="1"
        wrap="wrap"
        ps="4"
        pe={{ base: '2', md: '12' }}
        py="1.5"
        borderBottomWidth="1px"
      >
        <Dialog.Title flexGrow={{ base: 1, md: 0 }} me="2">
          Layered View
        </Dialog.Title>
        <Flex {...OWN_ROW} flexGrow="1" columnGap="3" wrap="wrap" minW="0">
          {files.map((file) => (
            <FileLabel key={file.id} file={file} />
          ))}
        </Flex>
        <Flex {...OWN_ROW} align="center" gap="2" wrap="wrap">
          <LayerSelector graphs={choices} files={files} />
          <Choice
            label="Contour style"
            options={CONTOUR_STYLE_NAMES}
            value={style.value.contourStyle}
            onChange={(contourStyle) => style.update((settings) => ({ ...settings, contourStyle }))}
          />
        </Flex>
        <Flex align="center" gap="1" h="9" me={{ base: '10', md: '0' }}>
          {facts && <UnitSelect graph={primary} facts={facts} />}
          <Tool
            label="Download custom image"
            size="xs"
            disabled={refusals.isBlocking}
            onClick={openImageDialog}
          >
            <ImageDown />
          </Tool>
        </Flex>
      </Flex>
      <Flex position="relative" direction="column" flex="1" minH="0" px={{ md: '2' }}>
        {facts ? (
          <Described graphs={choices} files={files}>
            {(layers) => (
              <LayersPicture facts={facts} layers={layers} shownIds={ids!} pictureRef={pictureRef} />
            )}
          </Described>
        ) : (
          <NothingToDraw graph={primary} states={described} />
        )}
        <RefusalScope value={refusals}>{facts?.track && <SliderBar track={facts.track} />}</RefusalScope>
      </Flex>
    </ModalFrame>
  );
}
