import { Button, Separator } from '@chakra-ui/react';
import { Fragment, useState, type ReactElement } from 'react';
import { DRAW_MODES, IMAGE_RULES, MOST_OVERRIDES, type SeriesOverride } from '../../../graphs/imagePreset';
import { colourOf, hexColour } from '../../../render/colours';
import { EXPORT_PALETTE, markerSizeOf, styledItems } from '../../../render/imageStyle';
import { ChoiceSetting, ColourSetting, NumberSetting, TextSetting } from './fields';
import { Note, type TabProps } from './tabs';

const MODES = DRAW_MODES.map((mode) => [mode, mode] as const);

export function SeriesTab({
  plot,
  settings: { series },
  texts,
  change,
  changeTexts,
}: TabProps): ReactElement {
  const [index, setIndex] = useState(0);
  const items = styledItems(plot).slice(0, MOST_OVERRIDES);
  const item = items.at(index);
  const own = series.overrides[index] ?? {};

  function setOwn(override: SeriesOverride): void {
    const length = Math.max(series.overrides.length, index + 1);
    const overrides = Array.from({ length }, (_, i) =>
      i === index ? override : (series.overrides[i] ?? {}),
    );
    change({ series: { ...series, overrides } });
  }

  function setName(name: string | undefined): void {
    changeTexts({ names: items.map((_, i) => (i === index ? name : texts.names[i])) });
  }

  return (
    <>
      <ChoiceSetting
        label="Draw mode"
        choices={MODES}
        value={series.lineDrawMode}
        onChange={(lineDrawMode) => change({ series: { ...series, lineDrawMode } })}
      />
      <NumberSetting
        label="Marker size"
        rule={IMAGE_RULES.markerSize}
        value={series.markerSize}
        onChange={(markerSize) => change({ series: { ...series, markerSize } })}
      />
      {item && (
        <>
          <Separator />
          <ChoiceSetting<number>
            label="One series"
            choices={items.map(({ name }, i) => [i, `${i + 1}. ${texts.names[i] ?? name ?? 'Unnamed'}`])}
            value={index}
            onChange={setIndex}
          />
          <Fragment key={index}>
            <TextSetting
              label="Series name"
              value={texts.names[index] ?? item.name ?? ''}
              onChange={setName}
            />
            {(!('style' in item) || item.style === 'single-color') && (
              <ColourSetting
                label="Series color"
                value={own.color ?? hexColour(colourOf(EXPORT_PALETTE, item))}
                onChange={(color) => setOwn({ ...own, color })}
              />
            )}
            {!('style' in item) && (
              <>
                <ChoiceSetting
                  label="Series draw mode"
                  choices={[['', 'As above'], ...MODES]}
                  value={own.lineDrawMode ?? ''}
                  onChange={(mode) => setOwn({ ...own, lineDrawMode: mode || undefined })}
                />
                <NumberSetting
                  label="Series marker size"
                  rule={IMAGE_RULES.markerSize}
                  value={own.markerSize ?? markerSizeOf(item, series.markerSize)}
                  onChange={(markerSize) => setOwn({ ...own, markerSize })}
                />
              </>
            )}
          </Fragment>
          <Button
            size="2xs"
            variant="outline"
            colorPalette="gray"
            alignSelf="end"
            onClick={() => {
              setOwn({});
              setName(undefined);
            }}
          >
            Reset this series
          </Button>
          <Note>Names are not saved in the preset.</Note>
        </>
      )}
    </>
  );
}
