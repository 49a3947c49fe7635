/** docs/mapping.md lists these. */
export const GRAPH_LIMITS = {
  /** Of one frame, or of all the traces of a graph without frames. */
  values: 2 ** 25,
  traces: 2000,
  outlinePoints: 1_000_000,
  /** Of one reply of the graph-data route. */
  replyValues: 2_000_000,
  csvRows: 20_000_000,
  axes: 32,
} as const;
