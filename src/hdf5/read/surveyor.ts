import type { FileSurveys, SeriesSurvey, SurveySource } from '../../model/files/surveys';
import type { Context } from './context';
import { SeriesScan } from './seriesScan';

/** Keeps the surveys of a file's long series. It takes them from its source where it can, and else makes them. */
export class Surveyor {
  /** A scan stops with `OutOfTime` when this says so. */
  hasTime = (): boolean => true;
  readonly known: FileSurveys;
  private readonly scans = new Map<string, SeriesScan>();
  private readonly givenGroups: ReadonlySet<string>;

  constructor(
    private readonly context: Context,
    private readonly source: SurveySource,
  ) {
    const { groups, series } = source();
    this.known = { groups: { ...groups }, series: { ...series } };
    this.givenGroups = new Set(Object.keys(groups));
    for (const [group, names] of Object.entries(groups)) context.storage.rememberNames?.(group, names);
  }

  /** Of the series at `path`, which leads through `members` of `group` and then `below`. */
  survey(path: string, group: string, members: readonly string[], below: string[]): SeriesSurvey | null {
    const { groups, series } = this.known;
    if (!(path in series) && this.givenGroups.has(group)) Object.assign(series, this.source(path).series);
    if (path in series) return series[path];
    const scan = this.scans.get(path) ?? new SeriesScan(this.context, members, below);
    this.scans.set(path, scan);
    series[path] = scan.finish(this.hasTime);
    this.scans.delete(path);
    groups[group] ??= [...this.context.storage.namesIn(group)];
    return series[path];
  }
}
