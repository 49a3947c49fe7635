import { Box, IconButton, Stack, Text } from '@chakra-ui/react';
import { useQuery } from '@tanstack/react-query';
import { Maximize, Minus, Plus } from 'lucide-react';
import {
  useEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import type { FluxMap } from '../../../model/geometry/polylines';
import type { Machine } from '../../../model/machine';
import type { DrawingPath } from '../../../render/adapter';
import type { Section, SectionContent, SectionHover } from '../../../render/section';
import type { SectionLayer, SectionOverlay } from '../../../render/sectionDescription';
import type { SectionPainter } from '../../../render/sectionMarks';
import { Hint } from '../../ui/Hint';
import { CardNotice } from './Card';
import { MOST_LOSSES, useAdapter, useDrawingPath } from './drawingPath';
import { SectionTooltip, type PartReadings } from './SectionTooltip';
import { useSectionScene } from './useSectionScene';
import { useSurface } from './useSurface';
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

interface CrossSectionProps {
  machine: Machine;
  map: FluxMap | null;
  /** For the tooltips of coils, vessel and sensors. */
  readings: PartReadings | null;
  shown: ReadonlySet<SectionLayer>;
  /** Drawn again whenever it is a new array, so memoise it. */
  overlays?: readonly SectionOverlay[];
  highlightedCoil?: number | null;
  /** Shown while there is no map. */
  placeholder?: ReactNode;
  /** For comparing the two. Without it, the one that suits the adapter is taken. */
  path?: DrawingPath;
  /** Called once a map is on the screen. */
  onDrawn?(map: FluxMap): void;
}

type Painter = new (parent: HTMLDivElement, onBroken: () => void) => SectionPainter;

const PAINTERS: Record<DrawingPath, () => Promise<Painter>> = {
  gpu: async () => (await import('../../../render/sectionDeck')).SectionDeck,
  fallback: async () => (await import('../../../render/sectionCanvas')).SectionCanvas,
};

/** Fills its positioned parent with a machine's poloidal cross-section and the plasma in it. */
export function CrossSection(props: CrossSectionProps): ReactElement {
  const { machine, map, readings, shown, highlightedCoil = null, placeholder, onDrawn } = props;
  const container = useRef<HTMLDivElement>(null);
  const section = useRef<Section | null>(null);
  const surface = useSurface(container);
  const [{ equilibrium, overlays }, workerError] = useSectionScene(machine, map, props.overlays);
  const [hover, setHover] = useState<SectionHover | null>(null);
  const [isOnScreen, setIsOnScreen] = useState(false);
  // A lost context is replaced by building the section again.
  const [contextsLost, setContextsLost] = useState(0);
  const hasNoWebGl = useAdapter().data === null;
  const suited = useDrawingPath(props.path);
  const path = contextsLost < MOST_LOSSES ? suited : 'fallback';
  const library = useQuery({
    queryKey: ['code', 'section', path],
    enabled: path !== undefined,
    queryFn: async () => {
      geometryWorker();
      const [{ Section }, Painter] = await Promise.all([
        import('../../../render/section'),
        PAINTERS[path!](),
      ]);
      return { Section, Painter };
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
    const { Section, Painter } = library.data;
    const newPainter = (parent: HTMLDivElement): SectionPainter =>
      new Painter(parent, () => setContextsLost(contextsLost + 1));
    section.current = new Section(container.current!, content, newPainter, {
      onHover: setHover,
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
    [contextsLost, path],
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

  const error = library.error ?? workerError;
  return (
    <div style={{ position: 'absolute', inset: 0, bottom: hasNoWebGl ? 18 : 0 }} onKeyDown={onKeyDown}>
      <Box
        ref={container}
        role="img"
        aria-label={`Poloidal cross-section of ${machine.name}. Plus and minus zoom; W, A, S and D pan; 0 resets.`}
        aria-busy={!isOnScreen}
        tabIndex={0}
        position="absolute"
        inset="0"
        focusVisibleRing="inside"
        data-path={path}
      />
      {controls}
      {hasNoWebGl && (
        <Text
          role="status"
          position="absolute"
          insetX="2"
          top="full"
          fontSize="11px"
          color="fg.muted"
          textAlign="center"
          truncate
        >
          WebGL is not available, so this is drawn without it.
        </Text>
      )}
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
