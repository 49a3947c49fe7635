import { findTemplate } from '../../model/graphs/catalogue';
import { GraphError, type Recipe } from '../../model/graphs/data';
import type { GraphTemplate } from '../../model/graphs/template';
import { openDataFile, type ByteSource, type DataFile, type PluginSource } from '../openDataFile';
import { FrameCache } from './frameCache';
import type { Plan } from './plan';
import { planFree } from './planFree';
import { planTemplate } from './planTemplate';
import type { Reader } from './quantity';

const MAX_PLANS = 100;

export function templateOf(id: string): GraphTemplate {
  const template = findTemplate(id);
  if (!template) throw new GraphError(`There is no graph ${id}.`);
  return template;
}

/** One open file with its graphs, in a browser's worker or the server's. */
export class FileGraphs implements Reader {
  readonly cache = new FrameCache();
  private readonly plans = new Map<string, Plan>();

  constructor(readonly file: DataFile) {}

  static async open(source: ByteSource, plugins: PluginSource): Promise<FileGraphs> {
    const opened = await openDataFile(source, plugins);
    if (opened.open !== 'ok') throw new GraphError(opened.detail);
    return new FileGraphs(opened.file);
  }

  plan(recipe: Recipe): Plan {
    const key = JSON.stringify(recipe);
    const plan =
      this.plans.get(key) ??
      ('free' in recipe
        ? planFree(this, recipe.free)
        : planTemplate(this, templateOf(recipe.template), recipe.mapping));
    this.plans.delete(key);
    this.plans.set(key, plan);
    if (this.plans.size > MAX_PLANS) this.plans.delete(this.plans.keys().next().value!);
    return plan;
  }
}
