import { Dialog, Stack, Tabs } from '@chakra-ui/react';
import { useEffect, useMemo, useState, type ReactElement } from 'react';
import {
  graphSaverPresets,
  IMAGE_FORMATS,
  sizeProblem,
  type ImagePresets,
  type ImageTexts,
} from '../../../graphs/imagePreset';
import type { PlotDescription, PlotView } from '../../../render/description';
import { MODAL_PADDING, ModalFrame } from '../../ui/Modal';
import { RefusalScope, useRefusals } from '../../ui/refusals';
import { Loading } from '../../ui/states';
import { refreshPreferences, usePreference, type Preference } from '../preferences';
import { Actions } from './Actions';
import { ChoiceSetting } from './fields';
import { PresetBar } from './PresetBar';
import { Thumbnail } from './Previews';
import { SeriesTab } from './SeriesTab';
import { AxesTab, CanvasTab, GridTab, Note, SizeTab, TitleTab } from './tabs';
import { usePresets } from './usePresets';

export interface ImageExportDialogProps {
  /** As the card draws it. Memoise it. */
  plot: PlotDescription;
  /** What the card is zoomed to. */
  view?: PlotView | null;
  /** The image's title and its file's name, until the user changes them. */
  title: string;
  onClose(): void;
}

const TABS = {
  Size: SizeTab,
  Canvas: CanvasTab,
  Title: TitleTab,
  Series: SeriesTab,
  Grid: GridTab,
  Axes: AxesTab,
};
const FORMATS = IMAGE_FORMATS.map((format) => [format, format] as const);

/** "Download customized graph". It is open for as long as it is rendered. */
export function ImageExportDialog({ onClose, ...graph }: ImageExportDialogProps): ReactElement {
  const stored = usePreference(graphSaverPresets);
  const [isFresh, setIsFresh] = useState(false);
  useEffect(() => void refreshPreferences().then(() => setIsFresh(true)), []);
  return (
    // The texts are not saved, so neither Escape nor a stray click may throw them away.
    <ModalFrame
      size="xl"
      placement="center"
      scrollBehavior="inside"
      margin="2"
      contentStyle={{ maxW: '68rem', h: { base: 'full', md: '42rem' }, maxH: 'full' }}
      closeOnEscape={false}
      closeOnInteractOutside={false}
      onClose={onClose}
    >
      <Dialog.Header ps={MODAL_PADDING} pe="12" pb="3">
        <Dialog.Title>Download customized graph</Dialog.Title>
      </Dialog.Header>
      {stored.isPending || !isFresh ? (
        <Loading label="Loading your presets…" />
      ) : (
        <Editor {...graph} stored={stored} />
      )}
    </ModalFrame>
  );
}

function Editor({
  plot,
  view = null,
  title,
  stored,
}: Omit<ImageExportDialogProps, 'onClose'> & { stored: Preference<ImagePresets> }): ReactElement {
  const presets = usePresets(stored);
  const [texts, setTexts] = useState<ImageTexts>({
    title,
    xLabel: plot.x.label ?? '',
    yLabel: plot.y.label ?? '',
    names: [],
  });
  const refusals = useRefusals();
  const [refused] = refusals.byField.values();
  const { open, change } = presets;
  const { id, state: settings } = open;
  const order = useMemo(() => ({ plot, view, settings, texts }), [plot, view, settings, texts]);
  const changeTexts = (part: Partial<ImageTexts>): void => setTexts({ ...texts, ...part });

  return (
    <>
      <Dialog.Body
        display="flex"
        flexDirection={{ base: 'column-reverse', md: 'row' }}
        justifyContent="start"
        gap="4"
        py="1"
        px={MODAL_PADDING}
      >
        <Stack w={{ md: '21rem' }} flex={{ base: '1', md: 'none' }} minH="12rem" gap="2">
          <PresetBar presets={presets} />
          {!stored.isLoaded && <Note>Your presets could not be loaded, so changes will not be saved.</Note>}
          <ChoiceSetting
            label="Format"
            choices={FORMATS}
            value={settings.format}
            onChange={(format) => change({ format })}
          />
          <Tabs.Root defaultValue="Size" size="sm" display="flex" flexDirection="column" flex="1" minH="0">
            <Tabs.List flexShrink="0">
              {Object.keys(TABS).map((name) => (
                <Tabs.Trigger key={name} value={name} flex="1" justifyContent="center" px="1" fontSize="xs">
                  {name}
                </Tabs.Trigger>
              ))}
            </Tabs.List>
            <RefusalScope value={refusals}>
              {Object.entries(TABS).map(([name, Tab]) => (
                <Tabs.Content key={name} value={name} pt="3" px="0.5" pb="1" overflowY="auto">
                  <Stack key={id} gap="2">
                    <Tab {...order} change={change} changeTexts={changeTexts} />
                  </Stack>
                </Tabs.Content>
              ))}
            </RefusalScope>
          </Tabs.Root>
        </Stack>
        <Thumbnail order={order} />
      </Dialog.Body>
      <Actions
        order={order}
        problem={refused ? `${refused.label}: ${refused.complaint}` : sizeProblem(settings)}
      />
    </>
  );
}
