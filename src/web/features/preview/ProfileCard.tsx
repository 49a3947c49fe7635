import { Flex } from '@chakra-ui/react';
import { bisectCenter } from 'd3-array';
import { atom, useAtom, useAtomValue, useSetAtom } from 'jotai';
import { useMemo, type ReactElement } from 'react';
import type { PlotDescription, Series } from '../../../render/description';
import { slice } from '../../../solver/frame';
import { PROFILES, rowsOf } from '../../../solver/quantities';
import { Card, Legend, Plot } from '../plots';
import { hoverRhoAtom, previousStepAtom, recordingAtom, shownRunAtom, stepAtom } from './atoms';
import { profileCard, type ProfileCardSpec, type ProfileSlot } from './catalogue';
import { QuantityMenu } from './QuantityMenu';
import type { Recording } from './recording';

const RHO_AXIS = { label: 'ρ', range: [0, 1] } as const;

/** The point whose values the legends give: the one nearest the pointer, or else the innermost. */
export const readPointAtom = atom((get) => {
  const rho = get(recordingAtom)?.start.rho;
  if (!rho) return null;
  const index = bisectCenter(rho, get(hoverRhoAtom) ?? 0);
  return { index, rho: rho[index] };
});

const chosenAtom = atom<ProfileSlot | null>(null);

export function ProfileCard({ spec: given }: { spec: ProfileCardSpec }): ReactElement {
  const [chosen, setChosen] = useAtom(chosenAtom);
  const spec = useMemo(() => (given.chooses && chosen ? profileCard(chosen) : given), [chosen, given]);
  return (
    <Card
      title={spec.title}
      unit={spec.unit}
      aside={
        <Flex align="center" gap="1" flexShrink="0">
          <ProfileLegend spec={spec} />
          {given.chooses && (
            <QuantityMenu rows={rowsOf(PROFILES)} value={spec.profiles[0].profile} onChange={setChosen} />
          )}
        </Flex>
      }
    >
      <ProfilePlot spec={spec} />
    </Card>
  );
}

function ProfileLegend({ spec }: { spec: ProfileCardSpec }): ReactElement {
  const recording = useAtomValue(recordingAtom);
  const step = useAtomValue(stepAtom);
  const point = useAtomValue(readPointAtom);
  const readings = spec.profiles.map(({ name, profile }, colour) => ({
    name,
    colour,
    value:
      recording && point
        ? slice(recording.frameAt(step), recording.start.layout[profile])[point.index] * spec.scale
        : undefined,
  }));
  return <Legend readings={readings} />;
}

function ProfilePlot({ spec }: { spec: ProfileCardSpec }): ReactElement {
  const run = useAtomValue(shownRunAtom);
  const step = useAtomValue(stepAtom);
  const point = useAtomValue(readPointAtom);
  const previousStep = useAtomValue(previousStepAtom);
  const isHovered = useAtomValue(hoverRhoAtom) !== null;
  const setHover = useSetAtom(hoverRhoAtom);

  const plot = useMemo((): PlotDescription => {
    if (!run) return { x: RHO_AXIS, y: {}, series: [] };
    const { recording, previous } = run;
    const seriesAt = (of: Recording, at: number, style: Partial<Series>): Series[] =>
      spec.profiles.map(({ profile }, colour) => ({
        x: of.start.rho,
        // A copy, since posting a view would copy its whole batch.
        y: slice(of.frameAt(at), of.start.layout[profile]).slice(),
        colour,
        ...style,
      }));
    const include = [0, ...spec.profiles.flatMap(({ profile }) => recording.profileRanges[profile])];
    const series = [
      ...seriesAt(recording, 0, { dashed: true, width: 1 }),
      ...seriesAt(recording, step, {}),
      ...(previous ? seriesAt(previous.recording, previousStep, { faint: true }) : []),
    ];
    return { x: RHO_AXIS, y: { scale: spec.scale, include }, series };
  }, [run, step, previousStep, spec]);

  return (
    <Plot
      plot={plot}
      label={`${spec.title} against ρ`}
      hover={isHovered ? point?.rho : null}
      onHover={setHover}
    />
  );
}
