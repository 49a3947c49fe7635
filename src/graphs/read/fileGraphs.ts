import { LRUCache } from 'lru-cache';
import { openDataFile, type ByteSource, type DataFile, type PluginSource } from '../../hdf5/openDataFile';
import type { SurveySource } from '../../model/files/surveys';
import { findTemplate } from '../catalogue';
import { GraphError, type Recipe } from '../data';
import type { GraphTemplate } from '../template';
import { frameCache } from './frameCache';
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
  readonly cache = frameCache();
  private readonly plans = new LRUCache<string, Plan>({ max: MAX_PLANS });

  constructor(readonly file: DataFile) {}

  static async open(source: ByteSource, plugins: PluginSource, surveys: SurveySource): Promise<FileGraphs> {
    const opened = await openDataFile(source, plugins, surveys);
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
    this.plans.set(key, plan);
    return plan;
  }
}
