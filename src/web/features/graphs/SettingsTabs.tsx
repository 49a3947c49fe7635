import { Button, Flex, Separator, Stack, Text } from '@chakra-ui/react';
import type { ReactElement } from 'react';
import {
  ASPECT_RATIOS,
  SETTING_LIMITS,
  graphLayoutSettings,
  graphSettings,
  type ContourStyle,
} from '../../../graphs/graphSettings';
import { usePreference, type Preference } from '../preferences';
import { ChoiceField, SliderField, SwitchField } from './settingFields';

export const CONTOUR_STYLE_NAMES: Record<ContourStyle, string> = {
  filled: 'Filled',
  contour: 'Contour',
  'single-color': 'Single color',
};

interface Bound<Value> {
  value: Value;
  onChange(value: Value): void;
}

function binder<Settings>({
  value,
  update,
}: Preference<Settings>): <Name extends keyof Settings>(name: Name) => Bound<Settings[Name]> {
  return (name) => ({
    value: value[name],
    onChange: (changed) => update((settings) => ({ ...settings, [name]: changed })),
  });
}

const RESET = { size: 'xs', variant: 'outline', colorPalette: 'gray' } as const;

export function LayoutTab(): ReactElement {
  const layout = usePreference(graphLayoutSettings);
  const bind = binder(layout);
  const resetLayout = (): void =>
    layout.update(({ graphOrder, hiddenGraphs, freeGraphs }) =>
      graphLayoutSettings.schema.parse({ graphOrder, hiddenGraphs, freeGraphs }),
    );
  return (
    <Stack gap="2">
      <SliderField label="Columns" limits={SETTING_LIMITS.columns} {...bind('columns')} />
      <SliderField
        label="Aspect ratio"
        limits={SETTING_LIMITS.cellAspectRatio}
        show={(choice) => ASPECT_RATIOS[choice - 1].join(':')}
        {...bind('cellAspectRatio')}
      />
      <Text fontSize="xs" color="fg.muted">
        A column is at least 300 px wide, so a narrow window shows fewer.
      </Text>
      <Separator />
      <SwitchField label="Always hide unmapped graphs" {...bind('alwaysHideUnmapped')} />
      <SwitchField label="Show floating settings button" {...bind('showFloatingSettingsButton')} />
      <Separator />
      <Flex gap="2" mt="2">
        <Button {...RESET} onClick={resetLayout}>
          Reset layout
        </Button>
        <Button
          {...RESET}
          disabled={Object.keys(layout.value.graphOrder).length === 0}
          onClick={() => bind('graphOrder').onChange({})}
        >
          Reset graph order
        </Button>
      </Flex>
    </Stack>
  );
}

const pixels = (size: number): string => `${size} px`;

export function StyleTab(): ReactElement {
  const style = usePreference(graphSettings);
  const bind = binder(style);
  const { lineMarkers, legend } = style.value;
  return (
    <Stack gap="2">
      <SwitchField label="Grid" {...bind('plotGrid')} />
      <SwitchField label="Axes labels" {...bind('axesLabels')} />
      <Separator />
      <SliderField
        label="Line width"
        limits={SETTING_LIMITS.lineWidth}
        show={pixels}
        {...bind('lineWidth')}
      />
      <SwitchField label="Markers, on lines of fewer than 100 points" {...bind('lineMarkers')} />
      <SliderField
        label="Marker size"
        limits={SETTING_LIMITS.lineMarkersSize}
        show={pixels}
        disabled={!lineMarkers}
        {...bind('lineMarkersSize')}
      />
      <Separator />
      <SwitchField label="Legend" {...bind('legend')} />
      <ChoiceField
        label="Legend position"
        options={{ 'top-right': 'Top right', 'bottom-right': 'Bottom right' }}
        disabled={!legend}
        {...bind('legendPosition')}
      />
      <ChoiceField
        label="Legend flow"
        options={{ horizontal: 'Horizontal', vertical: 'Vertical' }}
        disabled={!legend}
        {...bind('legendFlow')}
      />
      <ChoiceField
        label="Legend labels"
        options={{ file: 'File', signal: 'Signal', fileAndSignal: 'File and signal' }}
        disabled={!legend}
        {...bind('legendLabelContent')}
      />
      <Separator />
      <ChoiceField label="Contour style" options={CONTOUR_STYLE_NAMES} {...bind('contourStyle')} />
      <Separator />
      <Button
        {...RESET}
        mt="2"
        alignSelf="start"
        onClick={() => style.update(() => graphSettings.schema.parse({}))}
      >
        Reset style
      </Button>
    </Stack>
  );
}
