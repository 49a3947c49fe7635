import queueRun from '../../../../examples/queue_run.sh?raw';
import stepTypeScript from '../../../../examples/step.mts?raw';
import stepPython from '../../../../examples/step.py?raw';
import stepMatlab from '../../../../examples/step_and_linearise.m?raw';
import verticalControl from '../../../../examples/vertical_control.py?raw';
import type { Language } from './CodeListing';

export interface Example {
  title: string;
  file: string;
  language: Language;
  summary: string;
  source: string;
}

export const EXAMPLES: Example[] = [
  {
    title: 'Python',
    file: 'step.py',
    language: 'python',
    source: stepPython,
    summary: 'Steps DIII-D through a heating pulse, and keeps the run in the workspace.',
  },
  {
    title: 'Vertical controller',
    file: 'vertical_control.py',
    language: 'python',
    source: verticalControl,
    summary: 'Holds an unstable plasma through coil voltages, from the magnetic sensors alone.',
  },
  {
    title: 'MATLAB',
    file: 'step_and_linearise.m',
    language: 'matlab',
    source: stepMatlab,
    summary: 'Steps a simulation, and fetches its state-space model for controller design.',
  },
  {
    title: 'TypeScript',
    file: 'step.mts',
    language: 'typescript',
    source: stepTypeScript,
    summary: 'Lifts the plasma by moving the target of the built-in feedback.',
  },
  {
    title: 'curl',
    file: 'queue_run.sh',
    language: 'bash',
    source: queueRun,
    summary: 'Queues a whole run, waits for it, and downloads its HDF5 file.',
  },
];

export function fillIn(source: string, origin: string, workspaceId: string): string {
  return source.replaceAll('http://127.0.0.1:8080', origin).replaceAll('YOUR_WORKSPACE_ID', workspaceId);
}
