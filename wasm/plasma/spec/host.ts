// What the module asks of its host, which src/solver/bridge answers. A node stands for one place in a task's spec.
import { Vector } from '../math/arrays';

export declare function field(node: i32, name: string): i32;
/** Of a list, or of named items in their order. */
export declare function item(node: i32, index: i32): i32;
export declare function count(node: i32): i32;
export declare function exists(node: i32): bool;
export declare function isText(node: i32, text: string): bool;
/** A flag is 0 or 1. */
export declare function number(node: i32): f64;
export declare function copyNumbers(node: i32, into: Vector): void;

/** From now on the host writes the waveform's value there before each step, or NaN while it has none. */
export declare function follow(node: i32, into: Vector): void;
/** The same for a radial table, at the points `rho`. */
export declare function followProfile(node: i32, into: Vector, rho: Vector): void;

/** Where a quantity of src/solver/quantities.ts begins in a frame. */
export declare function slotOf(quantity: string): i32;
export declare function frameSize(): i32;
