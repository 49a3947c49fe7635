// The manual is the folder docs/, bundled a page at a time.
const TEXTS = import.meta.glob<string>('../../../../docs/*.md', { query: '?raw', import: 'default' });
const IMAGES = import.meta.glob<string>('../../../../docs/images/*', {
  query: '?url',
  import: 'default',
  eager: true,
});
const FOLDER = '../../../../docs/';

export const FIRST_TOPIC = 'first-simulation';
/** The one topic that is not a page of the manual, since it depends on the installation. */
export const CONTACTS = 'contacts';

/** Titles by topic, under headings. */
export const CONTENTS: Record<string, Record<string, string>> = {
  Start: {
    [FIRST_TOPIC]: 'A first simulation',
    try: 'Without an account',
    workspaces: 'Workspaces and roles',
    [CONTACTS]: 'Feedback and contacts',
  },
  Simulate: {
    simulations: 'Simulations',
    scenarios: 'Scenarios',
    scans: 'Scans',
    shots: 'Your own shot',
    inputs: 'Inputs',
    control: 'Plasma control',
    machines: 'Machines',
    builder: 'Replica builder',
    replicas: 'Simulating a replica',
  },
  Data: {
    graphs: 'Graphs',
    plots: 'Plots',
    mapping: 'Files and mapping',
    'reading-files': 'How files are read',
    'image-export': 'Image export',
    'output-file': 'The output file',
  },
  Program: {
    python: 'Python',
    learning: 'Learning to control',
    api: 'The API',
    library: 'The library',
    notebook: 'Jupyter',
    'command-line': 'Command line',
  },
  Trust: {
    physics: 'Physics and its limits',
    transport: 'Transport and heating',
    validation: 'Validation',
    performance: 'Performance',
  },
  Administer: {
    server: 'Running a server',
    scaling: 'Scaling out',
    backup: 'Backup and restore',
    architecture: 'Architecture',
  },
};

export const MANUAL_TOPICS = Object.values(CONTENTS)
  .flatMap(Object.keys)
  .filter((topic) => topic !== CONTACTS);

export function titleOf(topic: string): string | undefined {
  return Object.values(CONTENTS).find((titles) => Object.hasOwn(titles, topic))?.[topic];
}

export const loadText = async (topic: string): Promise<string> => TEXTS[`${FOLDER}${topic}.md`]();

/** @param path as the manual writes it, such as `images/try.png` */
export const imageAddress = (path: string): string | undefined => IMAGES[FOLDER + path];
