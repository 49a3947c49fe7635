import { Model } from '@luma.gl/engine';
import { Layer, project32, type UpdateParameters } from 'deck.gl';
import { texelsOf, type Shading } from './mapShader';

type Texture = ReturnType<Model['device']['createTexture']>;

const VERTEX = `#version 300 es
  in vec4 corner;
  out vec2 place;

  void main() {
    place = corner.zw;
    gl_Position = project_position_to_clipspace(vec3(corner.xy, 0.0), vec3(0.0), vec3(0.0));
  }`;

const fragment = (shader: string): string => `#version 300 es
  precision highp float;
  in vec2 place;
  out vec4 fragColor;
  ${shader.replaceAll('texture2D', 'texture')}

  void main() {
    vec4 colour = shade(place);
    if (colour.a == 0.0) discard;
    fragColor = vec4(colour.rgb / colour.a, colour.a);
  }`;

const FORMATS = { values: 'rgba8unorm', table: 'rgba32float' } as const;

interface Props {
  /** One of those in `mapShader.ts`. It cannot change. */
  shader: string;
  shading: Shading;
  bounds: readonly [left: number, bottom: number, right: number, top: number];
}

/** A frame as a texture, coloured by a shader. */
export class ShaderLayer extends Layer<Props> {
  static override layerName = 'ShaderLayer';
  declare state: {
    model: Model;
    corners: ReturnType<Model['device']['createBuffer']>;
    values?: Texture;
    table?: Texture;
  };

  initializeState(): void {
    const { device } = this.context;
    this.state.corners = device.createBuffer({ byteLength: 64 });
    this.state.model = new Model(device, {
      ...this.getShaders({ vs: VERTEX, fs: fragment(this.props.shader), modules: [project32] }),
      id: this.props.id,
      bufferLayout: [{ name: 'corner', format: 'float32x4' }],
      attributes: { corner: this.state.corners },
      topology: 'triangle-strip',
      vertexCount: 4,
      isInstanced: false,
    });
  }

  override updateState({ props: { shading, bounds }, oldProps }: UpdateParameters<this>): void {
    if (`${bounds}` !== `${oldProps.bounds}`) {
      const [left, bottom, right, top] = bounds;
      this.state.corners.write(
        Float32Array.of(left, bottom, 0, 0, right, bottom, 1, 0, left, top, 0, 1, right, top, 1, 1),
      );
    }
    const texels = texelsOf(shading);
    for (const name of ['values', 'table'] as const) {
      const { data, width, height } = texels[name];
      let texture = this.state[name];
      if (texture?.width !== width || texture.height !== height) {
        texture?.destroy();
        texture = this.state[name] = this.context.device.createTexture({
          format: FORMATS[name],
          width,
          height,
          sampler: { minFilter: 'nearest', magFilter: 'nearest' },
        });
        this.state.model.setBindings({ [name]: texture });
      } else if (shading[name] === oldProps.shading[name]) continue;
      texture.writeData(data);
    }
  }

  override finalizeState(context: UpdateParameters<this>['context']): void {
    super.finalizeState(context);
    for (const name of ['corners', 'values', 'table'] as const) this.state[name]?.destroy();
  }
}
