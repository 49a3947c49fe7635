import { IconButton } from '@chakra-ui/react';
import { useAtomValue, useSetAtom } from 'jotai';
import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { describeLimit, labelOfLimit } from '../../../solver/limits';
import { Hint } from '../../ui/Hint';
import { lastStepAtom, seekAtom, shownRunAtom } from './atoms';

/** Above the time slider: where the run first passed each operating limit. A press goes there. */
export function LimitMarks(): ReactElement[] | undefined {
  const recording = useAtomValue(shownRunAtom)?.recording;
  const lastStep = useAtomValue(lastStepAtom);
  const seek = useSetAtom(seekAtom);
  return recording?.limits.map((passed, i, all) => {
    const step = Math.round(passed.time / recording.request.input.time_step);
    const alongside = all.slice(0, i).filter(({ time }) => time === passed.time).length;
    return (
      <Hint key={passed.limit} text={describeLimit(passed)} placement="top">
        <IconButton
          aria-label={`Go to the ${labelOfLimit(passed)}`}
          variant="plain"
          color="fg.warning"
          size="2xs"
          position="absolute"
          top="-3.5"
          translate={`${alongside * 100 - 50}%`}
          style={{ left: `calc(7px + (100% - 14px) * ${step / Math.max(1, lastStep)})` }}
          onClick={() => seek(step)}
        >
          <TriangleAlert />
        </IconButton>
      </Hint>
    );
  });
}
