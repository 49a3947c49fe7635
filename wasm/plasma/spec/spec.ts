import { Vector } from '../math/arrays';
import { resample } from '../math/scalars';
import * as host from './host';
import { ProfileWaveform, Waveform } from './waveforms';

/**
 * One part of a task's description, as src/solver/runSpec.ts defines it. Each model reads its own parameters by
 * name, once, when it is made. The host throws on a name that the description lacks.
 */
@final
export class Spec {
  constructor(private readonly node: i32) {}

  at(name: string): Spec {
    return new Spec(host.field(this.node, name));
  }

  item(index: i32): Spec {
    return new Spec(host.item(this.node, index));
  }

  get count(): i32 {
    return host.count(this.node);
  }

  get exists(): bool {
    return host.exists(this.node);
  }

  has(name: string): bool {
    return host.exists(host.field(this.node, name));
  }

  is(text: string): bool {
    return host.isText(this.node, text);
  }

  /** Which member of a tagged union this is. */
  isKind(kind: string): bool {
    return this.at('kind').is(kind);
  }

  number(name: string): f64 {
    return host.number(host.field(this.node, name));
  }

  numberOr(name: string, fallback: f64): f64 {
    return this.has(name) ? this.number(name) : fallback;
  }

  flag(name: string): bool {
    return this.number(name) != 0;
  }

  numbers(name: string): Vector {
    const node = host.field(this.node, name);
    const values = Vector.of(host.count(node));
    host.copyNumbers(node, values);
    return values;
  }

  /** This radial table at the points `rho`. */
  profile(rho: Vector): Vector {
    const values = Vector.of(rho.length);
    resample(this.numbers('rho'), this.numbers('values'), rho, values);
    return values;
  }

  waveform(name: string): Waveform {
    return this.at(name).asWaveform();
  }

  asWaveform(): Waveform {
    const waveform = new Waveform();
    host.follow(this.node, waveform.cell);
    return waveform;
  }

  listWaveform(name: string, length: i32): Vector {
    const values = Vector.of(length);
    host.follow(host.field(this.node, name), values);
    return values;
  }

  profileWaveform(name: string, rho: Vector): ProfileWaveform {
    const values = Vector.of(rho.length);
    host.followProfile(host.field(this.node, name), values, rho);
    return new ProfileWaveform(values);
  }
}
