// Everything that a page needs of a file's graphs. The types of what it receives are in model/graphs/data.ts.
export {
  downloadCsv,
  downloadGeqdsk,
  downloadRun,
  downloadTable,
  readGeqdskText,
  type CsvPart,
  type RunFormat,
} from './downloads';
export { FreeGraphDialog } from './FreeGraphDialog';
export { MappingOffers } from './MappingOffers';
export { MappingPanel } from './MappingPanel';
export { beginReading, prepareFile } from './prepareFile';
export { fileQuery, useGraphTemplates } from './queries';
export { readFrame } from './readFrame';
export { prepareFirstReader } from './readers';
export { indexOf, isOutside, useGraphData, type FileData } from './useGraphData';
export {
  describeFile,
  useGraphDescriptions,
  type DescribedFile,
  type FileDescription,
} from './useGraphDescriptions';
