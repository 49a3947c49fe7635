// What each command is given, apart from the commands, which load their work only when they are run.

export interface InputOptions {
  twin?: string;
  machine?: string;
  steps?: string;
  preset?: string;
  grid: '65' | '129';
  qlknn?: string;
  set?: Record<string, unknown>;
}

export interface LineariseOptions extends InputOptions {
  time: number;
  output: string;
}

export interface DesignOptions extends Pick<InputOptions, 'twin' | 'machine' | 'qlknn' | 'set'> {
  starter?: boolean;
  output?: string;
  json?: boolean;
}

export interface ImportOptions extends Pick<InputOptions, 'twin' | 'machine'> {
  time?: number;
  duration?: number;
  asMachine?: boolean;
  output: string;
  json?: boolean;
}

export interface ReconstructOptions extends Pick<InputOptions, 'twin' | 'machine'> {
  without?: string[];
  errors: boolean;
  output?: string;
  json?: boolean;
}

export interface RunOptions extends InputOptions {
  fluxFrames?: number;
  output?: string;
  json?: boolean;
}

export interface ScanOptions extends InputOptions {
  vary?: [key: string, values: string][];
  samples?: number;
  method?: string;
  seed?: number;
  traces?: string[];
  workers?: number;
  output?: string;
  json?: boolean;
}

export interface TwinsOptions {
  preset?: string;
  json?: boolean;
}

export interface ExportOptions {
  time?: number;
  geqdsk?: string;
  geqdskSeries?: string;
  cocos?: number;
  omas?: string;
  imas?: string;
}

export interface InspectOptions {
  json?: boolean;
  dataset?: string;
  field?: string;
  frame?: number;
  at?: number[];
  timeout: number;
}

export interface NotebookOptions {
  port: string;
  dir: string;
  app?: string;
  env: string;
  installOnly?: boolean;
}
