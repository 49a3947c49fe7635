import { Circuits } from '../circuits/circuits';
import { InductivePlasma } from '../circuits/inductivePlasma';
import { Supplies } from '../circuits/supplies';
import { Gaps } from '../equilibrium/gaps';
import { Solution } from '../equilibrium/solution';
import { Spec } from '../spec/spec';
import { Kinetics } from '../transport/kinetics';
import { Corrections } from './corrections';
import { Gauges } from './gauges';
import { PositionControl } from './positionControl';
import { Response } from './response';
import { ShapeLoop } from './shapeLoop';
import { SourceLoop } from './sourceLoop';

/** All of a run's supplies, sensors and loops, through each substep. */
@final
export class ControlSystem {
  readonly supplies: Supplies;
  readonly gaps: Gaps;
  readonly position: PositionControl;
  readonly shape: ShapeLoop | null;
  private readonly corrections: Corrections;
  private readonly sourceLoops: Array<SourceLoop> = [];

  constructor(
    private readonly solution: Solution,
    private readonly plasma: InductivePlasma,
    kinetics: Kinetics | null,
    private readonly circuits: Circuits,
    gauges: Gauges,
    spec: Spec,
  ) {
    const equilibrium = solution.equilibrium;
    const tokamak = equilibrium.tokamak;
    const loops = spec.at('controllers');
    const supplies = new Supplies(tokamak, circuits, spec, solution.sign);
    const gaps = new Gaps(equilibrium, spec.at('gaps'));
    const response = new Response(
      solution,
      new Solution(tokamak, spec.at('start')),
      plasma,
      kinetics,
      circuits,
    );
    const position = new PositionControl(equilibrium, plasma, circuits, supplies, response, spec);
    this.supplies = supplies;
    this.gaps = gaps;
    this.position = position;
    this.shape =
      loops.has('shape') || loops.has('current')
        ? new ShapeLoop(solution, circuits, supplies, position, gaps, gauges, loops)
        : null;
    this.corrections = new Corrections(
      spec.listWaveform('corrections', tokamak.coils),
      circuits.drives,
      solution.sign,
    );
    if (loops.has('density'))
      this.sourceLoops.push(new SourceLoop(loops.at('density'), kinetics!, gauges, false));
    if (loops.has('energy'))
      this.sourceLoops.push(new SourceLoop(loops.at('energy'), kinetics!, gauges, true));
  }

  /** Once the first state stands. @returns a bit for each `Warning` */
  start(): i32 {
    const shape = this.shape;
    this.supplies.start(this.solution.equilibrium.currents);
    this.circuits.supplies = this.supplies;
    this.circuits.regulators.push(this.corrections);
    const warnings = this.position.start(this.solution.shape.minorRadius);
    if (shape) shape.start(!isNaN(this.plasma.imposedCurrent));
    return warnings;
  }

  /** Before transport tries the substep. */
  beginSources(length: f64): void {
    for (let i = 0; i < this.sourceLoops.length; i++) this.sourceLoops[i].begin(length);
  }

  /** Once the circuits have their signals. */
  begin(time: f64, length: f64, span: i32, approach: f64): void {
    const shape = this.shape;
    this.supplies.begin(time, length);
    this.corrections.begin(approach);
    if (shape) shape.begin(length);
    this.position.begin(time, length, span, approach);
  }

  /** Whether any loop acts on the coils. */
  get isSteering(): bool {
    return this.shape != null || this.position.radial.isSteered || this.position.vertical.isSteered;
  }

  /** Once the substep is accepted. @param steps that it spans, or 1 */
  commit(time: f64, steps: i32): void {
    const shape = this.shape;
    this.corrections.commit();
    this.position.commit(this.solution.shape.minorRadius, time, steps);
    if (shape) shape.commit(!isNaN(this.plasma.imposedCurrent));
    for (let i = 0; i < this.sourceLoops.length; i++) this.sourceLoops[i].commit();
  }
}
