import { IconButton } from '@chakra-ui/react';
import { ZoomOut } from 'lucide-react';
import { useRef, useState, type CSSProperties, type ReactElement } from 'react';
import type { Point } from '../../../model/geometry/curves';
import type { Box } from '../../../render/description';
import { scalesOf } from '../../../render/scale';
import { Hint } from '../../ui/Hint';
import { ReadoutTip } from './ReadoutTip';
import { useGestures, type GestureOptions } from './useGestures';

export interface PointingProps {
  /** Upright lines at these x, in the data's units. Moving them draws nothing again. */
  cursor?: number;
  hover?: number | null;
  onHover?(x: number | null): void;
  onPick?(x: number, y: number): void;
  /** Shows the values under the pointer in a tooltip, for series and fields. */
  readout?: boolean;
}

interface PlotOverlayProps
  extends PointingProps, Pick<GestureOptions, 'area' | 'zoom' | 'mode' | 'equalScales' | 'wheelZooms'> {
  card: string;
  /** Of the whole picture. */
  size: { width: number; height: number };
  /** Announces each new picture. */
  pictures: EventTarget;
}

const ZOOM_HELP = 'Plus and minus zoom; W, A, S and D pan; 0 resets.';

/** What lies over a plot's picture and takes the pointer. Plain elements, since they move at every frame. */
export function PlotOverlay(props: PlotOverlayProps): ReactElement {
  const { area, zoom, mode, wheelZooms, cursor, hover, onHover, onPick, readout } = props;
  const element = useRef<HTMLDivElement>(null);
  const [pointer, setPointer] = useState<Point | null>(null);
  const { toPixel, toValue } = scalesOf(area).x;
  const { handlers, selection, isPanning } = useGestures(element, {
    area,
    zoom,
    mode,
    wheelZooms,
    equalScales: props.equalScales,
    onPoint(pixel) {
      if (readout) setPointer(pixel);
      onHover?.(pixel && toValue(pixel[0]));
    },
    onClick: ([x, y]) => onPick?.(toValue(x), scalesOf(area).y.toValue(y)),
  });

  const { left, top, width, height } = area;
  const shade = (box: Box, colour: string, opacity: number): ReactElement => {
    const style: CSSProperties = {
      position: 'absolute',
      width: box.width,
      height: box.height,
      transform: `translate(${Math.round(box.left - left)}px, ${Math.round(box.top - top)}px)`,
      background: `var(--chakra-colors-${colour})`,
      opacity,
    };
    return <div style={style} />;
  };
  const upright = (x: number | null | undefined, opacity: number): ReactElement | false =>
    typeof x === 'number' &&
    x >= area.x[0] &&
    x <= area.x[1] &&
    shade({ left: toPixel(x), top, width: 1, height }, 'fg', opacity);
  const isFree = mode === 'trace' || mode === 'map';

  return (
    <>
      <div
        ref={element}
        data-plot-area
        data-x-range={area.x.join(' ')}
        data-y-range={area.y.join(' ')}
        {...(isFree && { role: 'group', tabIndex: 0, 'aria-label': ZOOM_HELP })}
        style={{
          position: 'absolute',
          left,
          top,
          width,
          height,
          cursor: isPanning ? 'grabbing' : 'crosshair',
          touchAction: wheelZooms ? 'none' : 'pan-y',
          userSelect: 'none',
          outlineColor: 'var(--chakra-colors-brand-focus-ring)',
        }}
        {...handlers}
      >
        {selection && shade(selection, 'brand-solid', 0.2)}
        {upright(cursor, 0.6)}
        {upright(hover, 0.25)}
      </div>
      {pointer && !selection && !isPanning && (
        <ReadoutTip card={props.card} pointer={pointer} within={props.size} pictures={props.pictures} />
      )}
      {isFree && zoom.view && (
        <Hint
          text={`Reset zoom\nShift and drag pans; ${wheelZooms ? 'the wheel' : 'Ctrl and the wheel'} zooms`}
          shortcut="0"
          placement="left"
        >
          <IconButton
            aria-label="Reset zoom"
            size="2xs"
            variant="surface"
            colorPalette="gray"
            position="absolute"
            style={{ left: left + width - 28, top: top + 4 }}
            onClick={() => {
              zoom.commit(null);
              element.current?.focus({ preventScroll: true });
            }}
          >
            <ZoomOut />
          </IconButton>
        </Hint>
      )}
    </>
  );
}
