import { checkScenarioSize, readScenario, type Scenario } from '../../../formats/scenario';
import { formatJson } from '../../../model/text/json';
import { parseJsonText } from '../../../model/text/jsonText';
import { saveFile } from '../../ui/saveFile';
import { notify } from '../../ui/toaster';

export async function readScenarioFile(file: File): Promise<Scenario> {
  checkScenarioSize(file.size, file.name);
  const warnings: string[] = [];
  const scenario = readScenario(parseJsonText(new Uint8Array(await file.arrayBuffer()), file.name, warnings));
  if (warnings.length > 0) notify('warning', file.name, warnings.join(' '));
  return { ...scenario, name: scenario.name || file.name.replace(/\.json$/i, '') };
}

export function saveJson(content: object, name: string): void {
  saveFile(new Blob([`${formatJson(content)}\n`], { type: 'application/json' }), `${name}.json`);
}
