export interface MachineTables {
  /** A row never changes, except that it is retired. */
  machines: {
    key: string;
    workspace_id: string;
    /** As the user gave it, without the version. */
    name: string;
    version: number;
    /** Of the two JSON texts: what lists show, and the machine with its presets. */
    format_version: number;
    summary: string;
    document: string;
    created_at: string;
    retired_at: string | null;
  };
  controllers: {
    id: string;
    workspace_id: string;
    name: string;
    digital_twin: string;
    /** Of the JSON in `settings`. */
    format_version: number;
    settings: string;
    created_at: string;
  };
  scenarios: {
    id: string;
    workspace_id: string;
    name: string;
    digital_twin: string;
    revision: number;
    /** JSON: a `Scenario`, which states its own version. */
    document: string;
    updated_at: string;
  };
}
