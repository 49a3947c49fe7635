import { Flex, SegmentGroup, Slider, Switch, Text } from '@chakra-ui/react';
import { useId, type ReactElement } from 'react';

interface FieldProps<Value> {
  label: string;
  value: Value;
  disabled?: boolean;
  onChange(value: Value): void;
}

export function SwitchField({ label, value, disabled, onChange }: FieldProps<boolean>): ReactElement {
  return (
    <Switch.Root
      size="sm"
      justifyContent="space-between"
      minH="8"
      checked={value}
      disabled={disabled}
      onCheckedChange={({ checked }) => onChange(checked)}
    >
      <Switch.HiddenInput />
      <Switch.Label fontWeight="normal">{label}</Switch.Label>
      <Switch.Control />
    </Switch.Root>
  );
}

interface SliderFieldProps extends FieldProps<number> {
  limits: readonly [number, number];
  show?(value: number): string;
}

export function SliderField(props: SliderFieldProps): ReactElement {
  const { label, value, disabled, limits, show = String, onChange } = props;
  return (
    <Slider.Root
      size="sm"
      flexDirection="row"
      alignItems="center"
      gap="3"
      minH="8"
      min={limits[0]}
      max={limits[1]}
      value={[value]}
      disabled={disabled}
      getAriaValueText={(details) => show(details.value)}
      onValueChange={(details) => onChange(details.value[0])}
    >
      <Slider.Label flex="1" fontWeight="normal">
        {label}
      </Slider.Label>
      <Slider.Control w="36">
        <Slider.Track>
          <Slider.Range />
        </Slider.Track>
        <Slider.Thumbs />
      </Slider.Control>
      <Text w="10" textAlign="end" color="fg.muted" fontVariantNumeric="tabular-nums">
        {show(value)}
      </Text>
    </Slider.Root>
  );
}

interface ChoiceProps<Value extends string> extends FieldProps<Value> {
  /** Each value's name. */
  options: Record<Value, string>;
}

/** A row of buttons of which one is pressed. Its label is for screen readers alone. */
export function Choice<Value extends string>(
  props: ChoiceProps<Value> & { size?: 'xs' | 'sm' },
): ReactElement {
  const { label, value, disabled, options, size = 'xs', onChange } = props;
  return (
    <SegmentGroup.Root
      aria-label={label}
      name={useId()}
      size={size}
      value={value}
      disabled={disabled}
      onValueChange={(details) => onChange(details.value as Value)}
    >
      <SegmentGroup.Indicator />
      <SegmentGroup.Items
        cursor="pointer"
        items={Object.entries<string>(options).map(([each, name]) => ({ value: each, label: name }))}
      />
    </SegmentGroup.Root>
  );
}

export function ChoiceField<Value extends string>(props: ChoiceProps<Value>): ReactElement {
  return (
    <Flex align="center" justify="space-between" gap="2" minH="8" wrap="wrap">
      <Text aria-hidden color={props.disabled ? 'fg.muted' : undefined}>
        {props.label}
      </Text>
      <Choice {...props} />
    </Flex>
  );
}
