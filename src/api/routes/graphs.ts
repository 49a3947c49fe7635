import { listGraphTemplates, listGroupTemplates } from '../../contracts/graphs';
import { GRAPH_TEMPLATES, GROUP_TEMPLATES } from '../../graphs/catalogue';
import type { Serve } from '../serve';

/** The routes that read a file are in runner/graphData.ts. */
export function serveGraphs(serve: Serve): void {
  serve(listGraphTemplates, async () => GRAPH_TEMPLATES);
  serve(listGroupTemplates, async () => GROUP_TEMPLATES);
}
