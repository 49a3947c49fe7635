import { Text } from '@chakra-ui/react';
import { useState, type ReactElement } from 'react';
import {
  DASHES,
  IMAGE_RULES,
  numberProblem,
  pixelSize,
  type ImageSettings,
  type ImageTexts,
} from '../../../graphs/imagePreset';
import { ChoiceSetting, ColourSetting, NumberSetting, SwitchSetting, TextSetting } from './fields';
import type { ImageOrder } from './makeImage';

export interface TabProps extends ImageOrder {
  change(part: Partial<ImageSettings>): void;
  changeTexts(part: Partial<ImageTexts>): void;
}

export function Note({ children }: { children: string }): ReactElement {
  return (
    <Text fontSize="xs" color="fg.muted">
      {children}
    </Text>
  );
}

export function SizeTab({ settings, change }: TabProps): ReactElement {
  const { width, height, scale, lockAspectRatio } = settings;
  // Kept as it was when locked, since whole pixels would let it drift.
  const [ratio, setRatio] = useState(width / height);
  const heightFor = (typed: number): number => (lockAspectRatio ? Math.round(typed / ratio) : height);
  const widthFor = (typed: number): number => (lockAspectRatio ? Math.round(typed * ratio) : width);
  const { side } = IMAGE_RULES;
  return (
    <>
      <NumberSetting
        label="Width"
        rule={side}
        value={width}
        check={(typed) => numberProblem('At this aspect ratio, the height', heightFor(typed), side)}
        onChange={(typed) => change({ width: typed, height: heightFor(typed) })}
      />
      <NumberSetting
        label="Height"
        rule={side}
        value={height}
        check={(typed) => numberProblem('At this aspect ratio, the width', widthFor(typed), side)}
        onChange={(typed) => change({ height: typed, width: widthFor(typed) })}
      />
      <NumberSetting
        label="Scale"
        unit="×"
        rule={IMAGE_RULES.scale}
        value={scale}
        onChange={(typed) => change({ scale: typed })}
      />
      <SwitchSetting
        label="Lock aspect ratio"
        value={lockAspectRatio}
        onChange={(isLocked) => {
          setRatio(width / height);
          change({ lockAspectRatio: isLocked });
        }}
      />
      <Note>{`The file will be ${pixelSize(settings).join(' × ')} px. The scale enlarges text and lines too.`}</Note>
    </>
  );
}

const MARGINS = {
  top: 'Top margin',
  right: 'Right margin',
  bottom: 'Bottom margin',
  left: 'Left margin',
} as const;

export function CanvasTab({
  settings: { background, font, legend, margin },
  change,
}: TabProps): ReactElement {
  return (
    <>
      <ColourSetting
        label="Background color"
        value={background.color}
        onChange={(color) => change({ background: { color } })}
      />
      <ColourSetting
        label="Font color"
        value={font.color}
        onChange={(color) => change({ font: { ...font, color } })}
      />
      <NumberSetting
        label="Font size"
        rule={IMAGE_RULES.fontSize}
        value={font.size}
        onChange={(size) => change({ font: { ...font, size } })}
      />
      <SwitchSetting
        label="Show legend"
        value={legend.show}
        onChange={(show) => change({ legend: { show } })}
      />
      {(Object.keys(MARGINS) as (keyof typeof MARGINS)[]).map((side) => (
        <NumberSetting
          key={side}
          label={MARGINS[side]}
          rule={IMAGE_RULES.margin}
          value={margin[side]}
          onChange={(typed) => change({ margin: { ...margin, [side]: typed } })}
        />
      ))}
    </>
  );
}

export function TitleTab({
  settings: { title, margin },
  texts,
  change,
  changeTexts,
}: TabProps): ReactElement {
  const disabled = !title.show;
  return (
    <>
      <SwitchSetting
        label="Show title"
        value={title.show}
        onChange={(show) => change({ title: { ...title, show } })}
      />
      <TextSetting
        label="Title text"
        disabled={disabled}
        value={texts.title}
        onChange={(text) => changeTexts({ title: text })}
      />
      <NumberSetting
        label="Title font size"
        disabled={disabled}
        rule={IMAGE_RULES.fontSize}
        value={title.fontSize}
        onChange={(fontSize) => change({ title: { ...title, fontSize } })}
      />
      <NumberSetting
        label="Room for the title"
        disabled={disabled}
        rule={IMAGE_RULES.margin}
        value={margin.titleTopBuffer}
        onChange={(titleTopBuffer) => change({ margin: { ...margin, titleTopBuffer } })}
      />
      <Note>The text is not saved in the preset.</Note>
    </>
  );
}

export function GridTab({ settings: { grid }, change }: TabProps): ReactElement {
  const changeGrid = (part: Partial<typeof grid>): void => change({ grid: { ...grid, ...part } });
  return (
    <>
      <SwitchSetting
        label="Vertical lines"
        value={grid.vertical}
        onChange={(vertical) => changeGrid({ vertical })}
      />
      <SwitchSetting
        label="Horizontal lines"
        value={grid.horizontal}
        onChange={(horizontal) => changeGrid({ horizontal })}
      />
      <ColourSetting label="Grid color" value={grid.color} onChange={(color) => changeGrid({ color })} />
      <ChoiceSetting
        label="Dash type"
        choices={DASHES.map((dash) => [dash, dash])}
        value={grid.dashType}
        onChange={(dashType) => changeGrid({ dashType })}
      />
    </>
  );
}

export function AxesTab({ texts, changeTexts }: TabProps): ReactElement {
  return (
    <>
      <TextSetting label="X axis label" value={texts.xLabel} onChange={(xLabel) => changeTexts({ xLabel })} />
      <TextSetting label="Y axis label" value={texts.yLabel} onChange={(yLabel) => changeTexts({ yLabel })} />
      <Note>Labels are not saved in the preset. The axes span what the graph is zoomed to.</Note>
    </>
  );
}
