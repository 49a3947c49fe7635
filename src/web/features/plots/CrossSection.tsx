import { Box, IconButton, Stack } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Maximize, Minus, Plus } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type KeyboardEvent, type ReactElement } from 'react';
import type { Section, SectionContent, SectionHover } from '../../../render/section';
import { Hint } from '../../ui/Hint';
import { CardNotice } from './Card';
import type { CrossSectionProps } from './crossSectionProps';
import { PlainCrossSection } from './PlainCrossSection';
import { SectionTooltip } from './SectionTooltip';
import { useSectionScene } from './useSectionScene';
import { useSurface } from './useSurface';
import { hasWebGl } from './webGl';
import { geometryWorker } from './workers';

const ZOOM_STEP = 0.5;
const PAN_STEP = 40;

const KEYS: Record<string, (section: Section) => void> = {
  '+': (section) => section.zoomBy(ZOOM_STEP),
  '=': (section) => section.zoomBy(ZOOM_STEP),
  '-': (section) => section.zoomBy(-ZOOM_STEP),
  '0': (section) => section.resetView(),
  w: (section) => section.panBy(0, PAN_STEP),
  a: (section) => section.panBy(-PAN_STEP, 0),
  s: (section) => section.panBy(0, -PAN_STEP),
  d: (section) => section.panBy(PAN_STEP, 0),
};
const BUTTONS = [
  { label: 'Zoom in', key: '+', icon: <Plus /> },
  { label: 'Zoom out', key: '-', icon: <Minus /> },
  { label: 'Show the whole machine', key: '0', icon: <Maximize /> },
];

/** Fills its positioned parent with a machine's poloidal cross-section and the plasma in it. */
export function CrossSection(props: CrossSectionProps): ReactElement {
  return hasWebGl() ? <DrawnCrossSection {...props} /> : <PlainCrossSection {...props} />;
}

function DrawnCrossSection(props: CrossSectionProps): ReactElement {
  const { machine, map, readings, shown, highlightedCoil = null, placeholder, onDrawn } = props;
  const container = useRef<HTMLDivElement>(null);
  const section = useRef<Section | null>(null);
  const surface = useSurface(container);
  const [{ equilibrium, overlays }, workerError] = useSectionScene(machine, map, props.overlays);
  const [hover, setHover] = useState<SectionHover | null>(null);
  const [drawError, setDrawError] = useState<Error | null>(null);
  const [isOnScreen, setIsOnScreen] = useState(false);
  // A lost context is replaced by building the section again.
  const [contextsLost, setContextsLost] = useState(0);
  const library = useQuery({
    queryKey: ['code', 'section'],
    queryFn: async () => {
      geometryWorker();
      return { Section: (await import('../../../render/section')).Section };
    },
    staleTime: Infinity,
    networkMode: 'always',
  });

  const drawnListener = useRef(onDrawn);
  useEffect(() => {
    drawnListener.current = onDrawn;
  });

  const coil = hover?.part?.kind === 'coil' ? hover.part.index : highlightedCoil;
  useEffect(() => {
    if (!library.data || !surface) return;
    const content: SectionContent = { machine, equilibrium, overlays, shown, highlightedCoil: coil, surface };
    if (section.current) return section.current.update(content);
    section.current = new library.data.Section(container.current!, content, {
      onHover: setHover,
      onError: setDrawError,
      onContextLost: () => setContextsLost((count) => count + 1),
      onDrawn: (drawn) => {
        setIsOnScreen(true);
        if (drawn.equilibrium) drawnListener.current?.(drawn.equilibrium.map);
      },
    });
  }, [library.data, surface, machine, equilibrium, overlays, shown, coil, contextsLost]);

  useEffect(
    () => () => {
      section.current?.dispose();
      section.current = null;
    },
    [contextsLost],
  );

  const controls = useMemo(
    () => (
      <Stack position="absolute" right="1.5" bottom="7" gap="0">
        {BUTTONS.map(({ label, key, icon }) => (
          <Hint key={key} text={label} shortcut={key} placement="left">
            <IconButton
              aria-label={label}
              size="2xs"
              variant="ghost"
              colorPalette="gray"
              onClick={() => section.current && KEYS[key](section.current)}
            >
              {icon}
            </IconButton>
          </Hint>
        ))}
      </Stack>
    ),
    [],
  );

  function onKeyDown({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): void {
    if (section.current && !ctrlKey && !metaKey && !altKey) KEYS[key]?.(section.current);
  }

  const error = library.error ?? drawError ?? workerError;
  return (
    <div style={{ position: 'absolute', inset: 0 }} onKeyDown={onKeyDown}>
      <Box
        ref={container}
        role="img"
        aria-label={`Poloidal cross-section of ${machine.name}. Plus and minus zoom; W, A, S and D pan; 0 resets.`}
        aria-busy={!isOnScreen}
        tabIndex={0}
        position="absolute"
        inset="0"
        focusVisibleRing="inside"
        onPointerLeave={() => setHover(null)}
      />
      {controls}
      {hover && surface && (
        <SectionTooltip
          hover={hover}
          machine={machine}
          map={equilibrium?.map ?? null}
          readings={readings}
          within={surface}
        />
      )}
      {error ? (
        <CardNotice role="alert">The cross-section could not be drawn. {error.message}</CardNotice>
      ) : !isOnScreen ? (
        <CardNotice>Loading the cross-section…</CardNotice>
      ) : (
        !equilibrium && !hover && placeholder && <CardNotice>{placeholder}</CardNotice>
      )}
    </div>
  );
}
