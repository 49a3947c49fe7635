import type { Regl, Texture2D } from 'regl';
import { MAP_SHADER, mapShading, texelsOf } from './mapShader';
import type { ShadedMap } from './marks';

const VERTEX = `
  attribute vec2 corner;
  varying vec2 place;

  void main() {
    place = corner;
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
  }`;

const FRAGMENT = `
  precision highp float;
  varying vec2 place;
  ${MAP_SHADER}

  void main() {
    gl_FragColor = shade(place);
  }`;

/** Fills the viewport, which has a pixel for each of the map's places. */
export type DrawMap = (map: ShadedMap) => void;

export function createMapDrawer(regl: Regl): DrawMap {
  const textures = { values: regl.texture(), table: regl.texture({ shape: [1, 1], type: 'float' }) };
  const draw = regl({
    vert: VERTEX,
    frag: FRAGMENT,
    attributes: { corner: [0, 0, 1, 0, 0, 1, 1, 1] },
    uniforms: textures,
    primitive: 'triangle strip',
    count: 4,
  });
  // A pan, and a second style of the same frame, need no new texture.
  let loaded: WeakRef<Float32Array> | undefined;

  return (map) => {
    const texels = texelsOf(mapShading(map));
    if (loaded?.deref() !== map.values || textures.values.width !== map.columns) {
      loaded = undefined;
      load(textures.values, texels.values);
      loaded = new WeakRef(map.values);
    }
    load(textures.table, texels.table);
    draw();
  };
}

function load(
  texture: Texture2D,
  image: { data: Uint8Array | Float32Array; width: number; height: number },
): void {
  if (texture.width === image.width && texture.height === image.height) texture.subimage(image);
  else texture(image);
}
