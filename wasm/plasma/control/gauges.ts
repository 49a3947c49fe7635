import { Integers, List, Vector } from '../math/arrays';
import { Spec } from '../spec/spec';
import { Gauge } from './gauge';

/** The run's sensors. Each reads one number of the frame at every step, and writes its reading there. */
@final
export class Gauges {
  private readonly each: List<Gauge>;
  private readonly sources: Integers;
  private readonly places: Integers;
  private readonly hasStarted: Integers;

  constructor(
    list: Spec,
    private readonly timeStep: f64,
  ) {
    const each = List.of<Gauge>(list.count);
    const sources = Integers.of(each.length);
    const places = Integers.of(each.length);
    for (let i = 0; i < each.length; i++) {
      const spec = list.item(i);
      each[i] = new Gauge(spec, timeStep);
      sources[i] = spec.number('from') as i32;
      places[i] = spec.number('to') as i32;
    }
    this.each = each;
    this.sources = sources;
    this.places = places;
    this.hasStarted = Integers.of(each.length);
  }

  /** By how much one of them was off in the last step. @param index −1 for none */
  errorOf(index: i32): f64 {
    return index < 0 ? 0 : this.each[index].error;
  }

  /** A quantity that does not exist has no reading. */
  read(frame: Vector, step: i32): void {
    for (let i = 0; i < this.each.length; i++) {
      const gauge = this.each[i];
      const value = frame[this.sources[i]];
      if (!isNaN(value)) {
        if (!this.hasStarted[i]) gauge.start(value);
        this.hasStarted[i] = 1;
        if (step > 0) {
          gauge.begin((step - 1) * this.timeStep, this.timeStep);
          gauge.commit(value);
        }
      }
      frame[this.places[i]] = isNaN(value) ? NaN : gauge.reading;
    }
  }
}
