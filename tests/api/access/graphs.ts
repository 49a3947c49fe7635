// The routes that read a file need the runner, and their access is tested in tests/graphData/routes.test.ts.
export const rules = {
  'GET /dicts/graph_templates/': ['anyone', 200],
  'GET /dicts/group_templates/': ['anyone', 200],
};

export const seed = async () => ({});
