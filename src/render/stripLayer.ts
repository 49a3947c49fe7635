// deck.gl's PathLayer draws an instance a segment, which takes half a second for one flux map wherever WebGL
// runs in software, as on remote desktops. This layer draws all its lines as one strip, with soft edges.
import { Model } from '@luma.gl/engine';
import { Layer, project32, type Color, type UpdateParameters } from 'deck.gl';
import type { Polylines } from '../model/polylines';
import { STRIP_FLOATS, toStrip } from './strip';

const UNIFORMS = `
  layout(std140) uniform strokeUniforms {
    vec4 colour;
    float halfWidth;
  } stroke;`;

const strokeModule = {
  name: 'stroke',
  vs: UNIFORMS,
  fs: UNIFORMS,
  uniformTypes: { colour: 'vec4<f32>', halfWidth: 'f32' },
} as const;

const VERTEX = `#version 300 es
  in vec2 point;
  in vec3 mitre;
  out float across;
  out float pixelRatio;

  void main() {
    pixelRatio = project.devicePixelRatio;
    float reach = stroke.halfWidth + 1.0 / pixelRatio;
    across = reach * mitre.z;
    gl_Position = project_position_to_clipspace(vec3(point, 0.0), vec3(0.0), vec3(0.0));
    gl_Position.xy += project_pixel_size_to_clipspace(reach * mitre.xy);
  }`;

const FRAGMENT = `#version 300 es
  precision highp float;
  in float across;
  in float pixelRatio;
  out vec4 fragColor;

  void main() {
    float cover = clamp((stroke.halfWidth - abs(across)) * pixelRatio + 0.5, 0.0, 1.0);
    fragColor = vec4(stroke.colour.rgb, stroke.colour.a * cover);
  }`;

interface StripProps {
  lines: Polylines;
  colour: Color;
  /** [px] */
  width: number;
}

/** For an orthographic view with y upward and equal scales. */
export class StripLayer extends Layer<StripProps> {
  static override layerName = 'StripLayer';
  declare state: { model: Model; buffer?: ReturnType<Model['device']['createBuffer']> };

  initializeState(): void {
    const attributes = [
      { attribute: 'point', format: 'float32x2', byteOffset: 0 },
      { attribute: 'mitre', format: 'float32x3', byteOffset: 8 },
    ] as const;
    this.state.model = new Model(this.context.device, {
      ...this.getShaders({ vs: VERTEX, fs: FRAGMENT, modules: [project32, strokeModule] }),
      id: this.props.id,
      bufferLayout: [{ name: 'vertices', byteStride: 4 * STRIP_FLOATS, attributes: [...attributes] }],
      topology: 'triangle-strip',
      isInstanced: false,
    });
  }

  override updateState({ props, oldProps }: UpdateParameters<this>): void {
    if (props.lines === oldProps.lines) return;
    const { model, buffer: old } = this.state;
    const vertices = toStrip(props.lines);
    model.setVertexCount(vertices.length / STRIP_FLOATS);
    if (vertices.length === 0) return;
    this.state.buffer = this.context.device.createBuffer({ data: vertices });
    model.setAttributes({ vertices: this.state.buffer });
    old?.destroy();
  }

  override draw(): void {
    const { model } = this.state;
    const { colour, width } = this.props;
    if (model.vertexCount === 0) return;
    const rgba = [colour[0], colour[1], colour[2], colour[3] ?? 255].map((channel) => channel / 255);
    model.shaderInputs.setProps({ stroke: { colour: rgba, halfWidth: width / 2 } });
    model.draw(this.context.renderPass);
  }

  override finalizeState(context: UpdateParameters<this>['context']): void {
    super.finalizeState(context);
    this.state.buffer?.destroy();
  }
}
