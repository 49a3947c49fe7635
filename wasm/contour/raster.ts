import { Scratch, View } from './scratch';

/**
 * Colours pixels by how many nested regions hold their centres. An edge changes that count by one from where it crosses
 * a row, so each pixel is written once, however many regions lie over it.
 */
@final
export class Raster {
  readonly pixels: Scratch = new Scratch();
  /** The change of the count at each pixel. Rows have room for crossings to the right of the picture. */
  private readonly changes: Scratch = new Scratch();
  private width: i32 = 0;
  private height: i32 = 0;
  private stride: i32 = 0;

  begin(width: i32, height: i32): void {
    this.width = width;
    this.height = height;
    this.stride = (width + 8) & ~7;
    this.changes.reserve(2 * this.stride * height);
    this.changes.view<i16>().fillBytes(0, this.stride * height);
    this.pixels.reserve(4 * (width * height + 8));
  }

  /** A point (x, y) lies at the pixel (scale·x − left, scale·y − top). */
  addRing(points: View<f32>, count: i32, scale: f32, left: f32, top: f32): void {
    const changes = this.changes.view<i16>();
    const stride = this.stride;
    const width = this.width as f32;
    const height = this.height as f32;
    // Counted from the first pixel's centre.
    let fromX = scale * points[2 * count - 2] - left - 0.5;
    let fromY = scale * points[2 * count - 1] - top - 0.5;
    for (let i = 0; i < count; i++) {
      const toX = scale * points[2 * i] - left - 0.5;
      const toY = scale * points[2 * i + 1] - top - 0.5;
      const change: i16 = toY > fromY ? 1 : -1;
      const slope = (toX - fromX) / (toY - fromY);
      const end = min(height, ceil(max(fromY, toY))) as i32;
      for (let row = max<f32>(0, ceil(min(fromY, toY))) as i32; row < end; row++) {
        const column = max<f32>(0, min(width, ceil(fromX + slope * ((row as f32) - fromY)))) as i32;
        changes[row * stride + column] += change;
      }
      fromX = toX;
      fromY = toY;
    }
  }

  /** A pixel in n regions gets colour n − 1. @returns false if one lies in none */
  colour(colours: View<u32>, count: i32): bool {
    const width = this.width;
    for (let row = 0; row < this.height; row++) {
      const changes = this.changes.view<i16>().from(row * this.stride);
      const pixels = this.pixels.view<u32>().from(row * width);
      let depth = 0;
      let colour: u32 = 0;
      for (let first = 0; first < width; first += 8) {
        if (depth != 0 && !v128.any_true(changes.vector(first))) {
          // What runs over the row's end is written again by the next.
          pixels.setVector(first, i32x4.splat(colour));
          pixels.setVector(first + 4, i32x4.splat(colour));
          continue;
        }
        for (let i = first, end = min(width, first + 8); i < end; i++) {
          depth += changes[i];
          if (depth == 0) return false;
          colour = colours[min(count, abs(depth)) - 1];
          pixels[i] = colour;
        }
      }
    }
    return true;
  }
}
