// deck.gl's PathLayer draws an instance a segment, which takes half a second for one flux map wherever WebGL
// runs in software, as on remote desktops. This layer draws all its lines as one strip, with soft edges.
import { Model } from '@luma.gl/engine';
import { Layer, project32, type UpdateParameters } from 'deck.gl';
import { dashPattern, type Stroke } from './marks';
import { cutDashes, STRIP_FLOATS, toStrip } from './strip';

const VERTEX = `#version 300 es
  in vec2 point;
  in vec3 mitre;
  in vec4 colour;
  in float halfWidth;
  out vec4 ink;
  // Across the line and half its width, in the screen's own pixels.
  out vec2 place;

  void main() {
    float reach = halfWidth + 1.0 / project.devicePixelRatio;
    ink = colour;
    place = vec2(reach * mitre.z, halfWidth) * project.devicePixelRatio;
    vec3 offset = vec3(project_pixel_size(reach * mitre.xy), 0.0);
    gl_Position = project_position_to_clipspace(vec3(point, 0.0), vec3(0.0), offset);
  }`;

const FRAGMENT = `#version 300 es
  precision highp float;
  in vec4 ink;
  in vec2 place;
  out vec4 fragColor;

  void main() {
    fragColor = vec4(ink.rgb, ink.a * clamp(place.y - abs(place.x) + 0.5, 0.0, 1.0));
  }`;

/** A strip's vertex, then its colour and half its width. */
const FLOATS = STRIP_FLOATS + 5;

function styleOf({ colour, opacity = 1, width }: Stroke): number[] {
  return [...colour.map((channel) => channel / 255), opacity, width / 2];
}

function toVertices(strokes: readonly Stroke[]): Float32Array {
  const strips = strokes.map((stroke) => toStrip(cutDashes(stroke.lines, dashPattern(stroke))));
  const vertices = new Float32Array(
    (FLOATS * strips.reduce((sum, { length }) => sum + length, 0)) / STRIP_FLOATS,
  );
  let end = 0;
  strips.forEach((strip, index) => {
    const style = styleOf(strokes[index]);
    for (let from = 0; from < strip.length; from += STRIP_FLOATS) {
      for (let i = 0; i < STRIP_FLOATS; i++) vertices[end++] = strip[from + i];
      for (const value of style) vertices[end++] = value;
    }
  });
  return vertices;
}

/** For an orthographic view with equal scales. Widths are in pixels, and dashes in the lines' own units. */
export class StripLayer extends Layer<{ strokes: readonly Stroke[] }> {
  static override layerName = 'StripLayer';
  declare state: { model: Model; buffer?: ReturnType<Model['device']['createBuffer']> };

  initializeState(): void {
    const attributes = [
      { attribute: 'point', format: 'float32x2', byteOffset: 0 },
      { attribute: 'mitre', format: 'float32x3', byteOffset: 8 },
      { attribute: 'colour', format: 'float32x4', byteOffset: 20 },
      { attribute: 'halfWidth', format: 'float32', byteOffset: 36 },
    ] as const;
    this.state.model = new Model(this.context.device, {
      ...this.getShaders({ vs: VERTEX, fs: FRAGMENT, modules: [project32] }),
      id: this.props.id,
      bufferLayout: [{ name: 'vertices', byteStride: 4 * FLOATS, attributes: [...attributes] }],
      topology: 'triangle-strip',
      isInstanced: false,
    });
  }

  override updateState({ props: { strokes }, oldProps }: UpdateParameters<this>): void {
    const isUnchanged = (stroke: Stroke, i: number): boolean => {
      const old = oldProps.strokes[i];
      return (
        stroke.lines === old.lines && stroke.dash === old.dash && `${styleOf(stroke)}` === `${styleOf(old)}`
      );
    };
    if (strokes.length === oldProps.strokes?.length && strokes.every(isUnchanged)) return;
    const { model, buffer: old } = this.state;
    const vertices = toVertices(strokes);
    model.setVertexCount(vertices.length / FLOATS);
    if (vertices.length === 0) return;
    this.state.buffer = this.context.device.createBuffer({ data: vertices });
    model.setAttributes({ vertices: this.state.buffer });
    old?.destroy();
  }

  override draw(): void {
    const { model } = this.state;
    if (model.vertexCount > 0) model.draw(this.context.renderPass);
  }

  override finalizeState(context: UpdateParameters<this>['context']): void {
    super.finalizeState(context);
    this.state.buffer?.destroy();
  }
}
