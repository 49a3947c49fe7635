import { Integers, Matrix, newMatrix, Vector } from '../math/arrays';
import { diagonalise } from '../math/dense';
import { heapEnd, setHeapEnd } from '../math/heap';

/** The normal modes of a set of conductors: vᵀMv = 1 and vᵀRv = the decay rate. It keeps those of the last set. */
@final
export class ModeTable {
  /** The first `count` rows are each mode's currents in all conductors. */
  readonly shapes: Matrix;
  /** [1/s] */
  readonly decayRates: Vector;
  count: i32 = 0;
  private readonly members: Integers;

  constructor(conductors: i32) {
    this.shapes = newMatrix(conductors, conductors);
    this.decayRates = Vector.of(conductors);
    this.members = Integers.of(conductors);
  }

  /** It leaves the heap as it was, so that no run can tell whether another came before it. */
  choose(members: Array<i32>, inductance: Matrix, resistance: Vector): void {
    const n = members.length;
    let isKnown = n == this.count;
    for (let i = 0; i < n; i++) {
      isKnown = isKnown && this.members[i] == members[i];
      this.members[i] = members[i];
    }
    if (isKnown) return;
    const end = heapEnd();
    const scaled = newMatrix(n, n);
    for (let i = 0; i < n; i++) {
      for (let j = 0; j < n; j++)
        scaled[i][j] =
          inductance[members[i]][members[j]] / sqrt(resistance[members[i]] * resistance[members[j]]);
    }
    const times = diagonalise(scaled);
    for (let m = 0; m < n; m++) {
      this.decayRates[m] = 1 / times[m];
      this.shapes[m].clear();
      for (let i = 0; i < n; i++)
        this.shapes[m][members[i]] = scaled[m][i] / sqrt(resistance[members[i]] * times[m]);
    }
    this.count = n;
    setHeapEnd(end);
  }
}
