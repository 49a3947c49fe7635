import { Button, Flex, Stack, Text } from '@chakra-ui/react';
import { Plus, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { KeyframeErrors } from '../../../design/scenario';
import { TARGET_NAMES, TOLERANCES, type Target } from '../../../design/scenario/tolerances';
import type { Scenario } from '../../../formats/scenario';
import { rounded } from '../../../model/text/digits';
import { NumberField } from '../../ui/NumberField';
import type { Edit } from './editing/history';
import {
  isHeater,
  lanesOf,
  roomOf,
  valueAt,
  withKeyframe,
  withKeyframeAt,
  withoutKeyframe,
  withValue,
} from './editing/keyframes';

interface KeyframeFieldsProps {
  scenario: Scenario;
  index: number;
  errors: KeyframeErrors | undefined;
  edit: Edit;
  onSelect(keyframe: number): void;
}

function Misses({ errors }: { errors: KeyframeErrors }): ReactElement {
  return (
    <Stack as="ul" aria-label="Misses" gap="0" fontSize="xs" fontVariantNumeric="tabular-nums">
      {(Object.keys(TOLERANCES) as Target[]).map((target) => {
        const miss = errors[target];
        return (
          miss !== null && (
            <Flex
              as="li"
              key={target}
              justify="space-between"
              color={miss <= TOLERANCES[target] ? 'fg.muted' : 'fg.error'}
            >
              <span>Miss of the {TARGET_NAMES[target]}</span>
              <span>
                {(100 * miss).toFixed(1)} % (at most {rounded(100 * TOLERANCES[target])})
              </span>
            </Flex>
          )
        );
      })}
    </Stack>
  );
}

export function KeyframeFields({
  scenario,
  index,
  errors,
  edit,
  onSelect,
}: KeyframeFieldsProps): ReactElement {
  const { keyframes } = scenario;
  const keyframe = keyframes[index];
  const { time } = keyframe;
  const [after, before] = roomOf(scenario, index);
  function add(): void {
    const isLast = index === keyframes.length - 1;
    edit((present) => withKeyframeAt(present, rounded(isLast ? 2 * time - after : (time + before) / 2, 6)));
    onSelect(index + 1);
  }
  return (
    <Stack gap="1.5">
      <NumberField
        label="Time"
        unit="s"
        value={time}
        waits
        check={(value) =>
          value <= after
            ? `Enter a time after ${after} s.`
            : value >= before
              ? `Enter a time before ${before} s.`
              : undefined
        }
        onChange={(value) => edit((present) => withKeyframe(present, index, { time: value }))}
      />
      {lanesOf(scenario).map((lane) => {
        const value = valueAt(scenario, lane, time);
        const isGiven = keyframe[lane.key] !== undefined;
        const set = (given?: number): void =>
          edit((present) => withValue(present, index, lane, given), `${lane.key} ${index}`);
        return (
          <NumberField
            key={lane.key}
            label={lane.name}
            unit={lane.unit}
            help="Left empty, it follows the line between the keyframes that give it."
            value={isGiven ? rounded(value!) : undefined}
            placeholder={value === undefined ? 'free' : String(rounded(value, 3))}
            least={isHeater(lane.key) ? 0 : 1e-3}
            most={lane.key === 'ip' ? 1e8 / Math.abs(lane.scale) : 1e3}
            onChange={set}
            onClear={lane.key === 'ip' && index === 0 ? undefined : () => set()}
          />
        );
      })}
      {errors ? (
        <Misses errors={errors} />
      ) : (
        <Text fontSize="xs" color="fg.muted">
          No run has reached this keyframe yet.
        </Text>
      )}
      <Flex gap="2">
        <Button size="2xs" variant="outline" onClick={add}>
          <Plus /> Add one after it
        </Button>
        <Button
          size="2xs"
          variant="outline"
          colorPalette="gray"
          disabled={keyframes.length <= 2}
          onClick={() => edit((present) => withoutKeyframe(present, index))}
        >
          <Trash2 /> Remove it
        </Button>
      </Flex>
    </Stack>
  );
}
