export type MachineTables = Record<never, never>;
