import { proxy } from 'comlink';
import { minBy } from 'es-toolkit';
import { useEffect, useMemo, useRef, useState, type RefObject } from 'react';
import type { Twin } from '../../../../workers/scenario';
import type { Design, Pulse } from '../../../design/scenario';
import type { Scenario } from '../../../formats/scenario';
import type { FluxLines } from '../../../model/geometry/polylines';
import { useNewest } from '../../ui/useNewest';
import { startDesigner, type Designer } from './designer';

/** [ms] While a drag moves, its sketches get the processor. */
const REST = 100;

export interface Designing {
  /** Of the scenario as it now is; absent until it is known. */
  design?: Design;
  /** Why there can be none. */
  failure?: string;
  /** The newest, which may be of an earlier edit, or not yet proved by its run. */
  pulse?: Pulse;
  stage: 'stale' | 'planned' | 'proved';
  /** Absent while nothing is under way. */
  progress?: number;
  cancel(): void;
  retry(): void;
}

function useDesigner(twin: Twin): RefObject<Designer | null> {
  const designer = useRef<Designer>(null);
  useEffect(() => (designer.current = startDesigner(twin)).end, [twin]);
  return designer;
}

/** All that the result depends on. */
const contentOf = (scenario: Scenario): string => JSON.stringify({ ...scenario, name: '' });

/** Designs each edit in place of the last. */
export function useDesign(twin: Twin, scenario: Scenario): Designing {
  const designer = useDesigner(twin);
  const content = useMemo(() => contentOf(scenario), [scenario]);
  const [answer, setAnswer] = useState<{ content: string; design?: Design; failure?: string }>();
  const [shown, show] = useState<{ content: string; pulse: Pulse }>();
  const [percent, setPercent] = useState(0);
  const isDue = answer?.content !== content;

  useEffect(() => {
    if (!isDue) return undefined;
    const { api } = designer.current!;
    let isCurrent = true;
    function report(share: number, plan?: Pulse): void {
      if (!isCurrent) return;
      setPercent(10 * Math.floor(10 * share));
      if (plan) show({ content, pulse: plan });
    }
    const timer = setTimeout(async () => {
      setPercent(0);
      const result = await api.design(JSON.parse(content), proxy(report)).then(
        (design) => ({ design }),
        ({ message }: Error) => ({ design: undefined, failure: message }),
      );
      if (!isCurrent) return;
      setAnswer({ content, ...result });
      if (result.design?.pulse) show({ content, pulse: result.design.pulse });
    }, REST);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      api.cancel().catch(() => {});
    };
  }, [designer, isDue, content]);

  const { design, failure } = isDue ? ({} as Partial<Designing>) : answer;
  const pulse = design?.pulse ?? shown?.pulse;
  return {
    ...{ design, failure, pulse },
    stage: design?.pulse ? 'proved' : shown?.content === content ? 'planned' : 'stale',
    progress: isDue ? percent : undefined,
    cancel: () => setAnswer({ content, failure: 'The design was cancelled.' }),
    retry: () => setAnswer(undefined),
  };
}

/** The equilibrium of one keyframe by itself, which follows a drag. Null where there is none. */
export function useSketch(
  twin: Twin,
  scenario: Scenario,
  keyframe: number | undefined,
  pulse: Pulse | undefined,
): FluxLines | null {
  const designer = useDesigner(twin);
  const time = keyframe === undefined ? NaN : scenario.keyframes[keyframe].time;
  const profile = minBy(pulse?.profiles ?? [], (each) => Math.abs(each.time - time))?.profile;
  const { result } = useNewest({ subject: keyframe, moment: [scenario, profile] }, async () =>
    keyframe === undefined ? null : designer.current!.api.sketch(scenario, keyframe, profile),
  );
  return result ?? null;
}
