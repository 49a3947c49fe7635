import type { Dataset, File, Group } from 'h5wasm';

type DatasetOptions = Parameters<Group['create_dataset']>[0];

export function addGroup(file: File, path: string): Group {
  return file.create_group(path.slice(1));
}

/** Numbers are float64 unless `dtype` says otherwise. */
export function addDataset(
  group: Group,
  options: DatasetOptions,
  attributes: Record<string, string>,
): Dataset {
  const dataset = group.create_dataset({ dtype: '<d', ...options });
  for (const [name, text] of Object.entries(attributes)) dataset.create_attribute(name, text);
  return dataset;
}
