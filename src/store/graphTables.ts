/** A `guess` is only offered. A mapping by `hand` without entries says that the graph is to stay unmapped. */
export type MappingOrigin = 'layout' | 'guess' | 'hand';

export interface GraphTables {
  graph_mappings: {
    file_id: string;
    graph_id: string;
    origin: MappingOrigin;
    format_version: number;
    /** A `CheckedMapping` as JSON. */
    text: string;
    updated_at: string;
  };
}
