/** In millimetres, with x along R and y upwards along Z. */
export interface Position {
  x: number;
  y: number;
}
