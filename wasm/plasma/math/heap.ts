export function heapEnd(): usize {
  const probe = heap.alloc(0);
  heap.free(probe);
  return probe;
}

/** The stub runtime only bumps a pointer, so moving that pointer wipes nothing. It grows the memory as needed. */
export function setHeapEnd(end: usize): void {
  heap.reset();
  // An allocation also takes the 4 bytes in front of the next.
  heap.alloc(end - heapEnd() - 4);
}

/** A copy of the heap from an object on, as far as it reaches now. The room for it is taken at the first use. */
@final
export class Memento {
  private copy: usize = 0;

  constructor(
    private readonly start: usize,
    private readonly end: usize,
  ) {}

  static since<T>(first: T): Memento {
    return new Memento(changetype<usize>(first), heapEnd() - 4);
  }

  save(): void {
    if (this.copy == 0) this.copy = heap.alloc(this.end - this.start);
    memory.copy(this.copy, this.start, this.end - this.start);
  }

  restore(): void {
    memory.copy(this.start, this.copy, this.end - this.start);
  }
}
