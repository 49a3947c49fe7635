import { Floats, Vector } from '../../math/arrays';
import { mulAddQuad } from '../../math/simd';
import { Spec } from '../../spec/spec';

/** Outputs are summed this many at a time, in eight registers. */
const BLOCK = 32;

const padded = (count: i32): i32 => (count + BLOCK - 1) & -BLOCK;

/** 1 − 2/(e^{2x} + 1), with the exponential as 2ⁿ times a series in the rest. */
function tanhQuad(x: v128): v128 {
  const one = f32x4.splat(1);
  const bounded = f32x4.pmin(f32x4.pmax(x, f32x4.splat(-10)), f32x4.splat(10));
  const doublings = f32x4.mul(bounded, f32x4.splat((2 / Math.LN2) as f32));
  const whole = f32x4.nearest(doublings);
  const rest = f32x4.mul(f32x4.sub(doublings, whole), f32x4.splat(Math.LN2 as f32));
  let series = one;
  for (let k: f32 = 7; k > 0; k--) series = mulAddQuad(one, series, f32x4.mul(rest, f32x4.splat(1 / k)));
  const exponential = i32x4.add(series, i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23));
  return f32x4.sub(one, f32x4.div(f32x4.splat(2), f32x4.add(exponential, one)));
}

@final
class Layer {
  readonly outputs: Floats;
  private readonly inputs: i32;
  private readonly bias: Floats;
  /** [block][input][output in the block], in the order of reading. */
  private readonly kernel: Floats;

  constructor(spec: Spec) {
    const bias = spec.numbers('bias');
    const kernel = spec.numbers('kernel');
    const inputs = kernel.length / bias.length;
    this.inputs = inputs;
    this.outputs = Floats.of(padded(bias.length));
    this.bias = Floats.of(padded(bias.length));
    this.kernel = Floats.of(inputs * padded(bias.length));
    for (let j = 0; j < bias.length; j++) {
      this.bias[j] = bias[j] as f32;
      for (let i = 0; i < inputs; i++)
        this.kernel[(j & -BLOCK) * inputs + i * BLOCK + (j % BLOCK)] = kernel[i * bias.length + j] as f32;
    }
  }

  apply(values: Floats): void {
    for (let block = 0; block < this.outputs.length; block += BLOCK) {
      const bias = this.bias.from(block);
      // prettier-ignore
      let a = bias.quad(0), b = bias.quad(4), c = bias.quad(8), d = bias.quad(12), e = bias.quad(16), f = bias.quad(20), g = bias.quad(24), h = bias.quad(28);
      for (let i = 0; i < this.inputs; i++) {
        const row = this.kernel.from(block * this.inputs + i * BLOCK);
        const value = values.splat(i);
        a = mulAddQuad(a, value, row.quad(0));
        b = mulAddQuad(b, value, row.quad(4));
        c = mulAddQuad(c, value, row.quad(8));
        d = mulAddQuad(d, value, row.quad(12));
        e = mulAddQuad(e, value, row.quad(16));
        f = mulAddQuad(f, value, row.quad(20));
        g = mulAddQuad(g, value, row.quad(24));
        h = mulAddQuad(h, value, row.quad(28));
      }
      const out = this.outputs.from(block);
      out.setQuad(0, a);
      out.setQuad(4, b);
      out.setQuad(8, c);
      out.setQuad(12, d);
      out.setQuad(16, e);
      out.setQuad(20, f);
      out.setQuad(24, g);
      out.setQuad(28, h);
    }
  }

  activate(): void {
    const outputs = this.outputs;
    for (let j = 0; j < outputs.length; j += 4) outputs.setQuad(j, tanhQuad(outputs.quad(j)));
  }
}

/** A perceptron with tanh between its layers, and inputs and targets that are scaled by their spread. */
@final
export class Network {
  readonly targets: Vector;
  private readonly layers: Array<Layer> = [];
  private readonly inputMean: Vector;
  private readonly inputSpread: Vector;
  private readonly targetMean: Vector;
  private readonly targetSpread: Vector;
  private readonly scaled: Floats;

  constructor(spec: Spec) {
    const targetMean = spec.numbers('targetMean');
    const inputMean = spec.numbers('inputMean');
    this.inputMean = inputMean;
    this.inputSpread = spec.numbers('inputSpread');
    this.targetMean = targetMean;
    this.targetSpread = spec.numbers('targetSpread');
    this.targets = Vector.of(targetMean.length);
    this.scaled = Floats.of(inputMean.length);
    const layers = spec.at('layers');
    for (let i = 0; i < layers.count; i++) this.layers.push(new Layer(layers.item(i)));
  }

  evaluate(inputs: Vector): void {
    let values = this.scaled;
    for (let i = 0; i < inputs.length; i++)
      values[i] = ((inputs[i] - this.inputMean[i]) / this.inputSpread[i]) as f32;
    for (let k = 0; k < this.layers.length; k++) {
      const layer = this.layers[k];
      layer.apply(values);
      if (k < this.layers.length - 1) layer.activate();
      values = layer.outputs;
    }
    for (let j = 0; j < this.targets.length; j++)
      this.targets[j] = (values[j] as f64) * this.targetSpread[j] + this.targetMean[j];
  }
}
