import { useEffect, useMemo, useState, type CSSProperties, type ReactElement } from 'react';
import type { Point } from '../../../model/geometry/curves';
import { cssColour } from '../../../render/colours';
import type { Rgb } from '../../../render/description';
import type { Readout } from '../../../render/readout';
import { useNewestTask } from '../../ui/useNewest';
import { PointerTip } from './PointerTip';
import { SeriesName } from './SeriesName';
import { renderWorker } from './workers';

interface ReadoutTipProps {
  card: string;
  pointer: Point;
  within: { width: number; height: number };
  pictures: EventTarget;
}

const MUTED = 'var(--chakra-colors-fg-muted)';

function dot(colour: Rgb): CSSProperties {
  return { width: 8, height: 8, borderRadius: 4, flexShrink: 0, background: cssColour(colour) };
}

/** The values under the pointer. They are read again as a plot plays. */
export function ReadoutTip({ card, pointer, within, pictures }: ReadoutTipProps): ReactElement | null {
  const [readout, setReadout] = useState<Readout | null>(null);
  const [picture, setPicture] = useState(0);
  useEffect(() => {
    const count = (): void => setPicture((before) => before + 1);
    pictures.addEventListener('drawn', count);
    return () => pictures.removeEventListener('drawn', count);
  }, [pictures]);
  const request = useMemo(() => ({ card, pointer, picture }), [card, pointer, picture]);
  useNewestTask(
    useMemo(
      () => async () => setReadout(await renderWorker().readAt(request.card, request.pointer)),
      [request],
    ),
  );
  if (!readout) return null;

  const row = (key: string | number, name: string, text: string, colour?: Rgb | null): ReactElement => (
    <div
      key={key}
      style={{
        display: 'flex',
        alignItems: 'center',
        gap: 6,
        color: colour === undefined ? MUTED : undefined,
      }}
    >
      {colour && <span style={dot(colour)} />}
      <SeriesName name={name} />
      <span style={{ fontWeight: 500, marginLeft: 6 }}>{text}</span>
    </div>
  );
  return (
    <>
      {readout.readings.map(
        ({ pixel, colour }, i) =>
          pixel &&
          colour && (
            <span
              key={i}
              style={{
                ...dot(colour),
                position: 'absolute',
                left: pixel[0] - 4,
                top: pixel[1] - 4,
                outline: '1.5px solid var(--chakra-colors-bg-panel)',
                pointerEvents: 'none',
              }}
            />
          ),
      )}
      <PointerTip pixel={pointer} within={within}>
        {readout.place.map(([label, text], i) => row(`place ${i}`, label, text))}
        {readout.readings.map(({ name, text, colour }, i) => row(i, name, text, colour))}
        {readout.more > 0 && row('more', `and ${readout.more} more`, '')}
      </PointerTip>
    </>
  );
}
