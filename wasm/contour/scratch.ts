/** Memory that is kept between calls and only grows. Growing keeps the content but may move it. */
@final
export class Scratch {
  private start: usize = 0;
  private capacity: i32 = 0;

  /** Leaves a vector's width spare, so that a SIMD loop may run past the last element. */
  @inline reserve(bytes: i32): void {
    if (bytes + 16 > this.capacity) this.grow(bytes + 16);
  }

  private grow(bytes: i32): void {
    this.capacity = max(bytes, 2 * this.capacity);
    this.start = this.start ? heap.realloc(this.start, this.capacity) : heap.alloc(this.capacity);
  }

  @inline view<T>(): View<T> {
    return changetype<View<T>>(this.start);
  }
}

/** An unchecked array, valid until its `Scratch` grows. */
@final
@unmanaged
export class View<T> {
  @inline @operator('[]') get(i: i32): T {
    return load<T>(this.address(i));
  }
  @inline @operator('[]=') set(i: i32, value: T): void {
    store<T>(this.address(i), value);
  }
  @inline vector(i: i32): v128 {
    return v128.load(this.address(i));
  }
  @inline setVector(i: i32, value: v128): void {
    v128.store(this.address(i), value);
  }
  @inline from(i: i32): View<T> {
    return changetype<View<T>>(this.address(i));
  }
  @inline fillBytes(value: u8, count: i32): void {
    memory.fill(this.address(0), value, count << alignof<T>());
  }
  @inline address(i: i32): usize {
    return changetype<usize>(this) + ((<usize>i) << alignof<T>());
  }
}
