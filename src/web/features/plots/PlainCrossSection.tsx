import { Text } from '@chakra-ui/react';
import { useMemo, type ReactElement } from 'react';
import { sectionPlot } from '../../../render/sectionPlot';
import { CardNotice } from './Card';
import type { CrossSectionProps } from './crossSectionProps';
import { Plot } from './Plot';
import { usePalette } from './usePalette';
import { useSectionScene } from './useSectionScene';

/** The cross-section where there is no WebGL. */
export function PlainCrossSection(props: CrossSectionProps): ReactElement {
  const { machine, map, overlays, shown, highlightedCoil = null, placeholder, onDrawn } = props;
  const [plasmas, error] = useSectionScene(machine, map, overlays);
  const palette = usePalette();
  const plot = useMemo(
    () => sectionPlot(machine, { ...plasmas, shown, highlightedCoil }, palette),
    [machine, plasmas, shown, highlightedCoil, palette],
  );
  return (
    <>
      <div style={{ position: 'absolute', inset: '0 0 18px' }}>
        <Plot
          key={machine.key}
          plot={plot}
          label={`Poloidal cross-section of ${machine.name}`}
          readout
          wheelZooms
          onViewChange={() => {}}
          onDrawn={(drawn) => drawn === plot && plasmas.equilibrium && onDrawn?.(plasmas.equilibrium.map)}
        />
      </div>
      <Text
        role="status"
        position="absolute"
        insetX="2"
        bottom="0.5"
        fontSize="11px"
        color="fg.muted"
        textAlign="center"
        truncate
      >
        WebGL is not available, so this is drawn without it.
      </Text>
      {error ? (
        <CardNotice role="alert">The cross-section could not be drawn. {error.message}</CardNotice>
      ) : (
        !plasmas.equilibrium && placeholder && <CardNotice>{placeholder}</CardNotice>
      )}
    </>
  );
}
