/** What the wizard is to open: a saved draft by its id, a copy of a simulation by its id, or a twin by its key. */
export type WizardWish = Partial<Record<'draft' | 'rerun' | 'twin', string>>;

export function wizardAddress(workspaceId: string, wish?: WizardWish): string {
  return `/app/${workspaceId}/simulations/new${wish ? `?${new URLSearchParams(wish)}` : ''}`;
}

/** Of one scenario's editor, or of the list. */
export function scenarioAddress(workspaceId: string, id?: string): string {
  return `/app/${workspaceId}/scenarios${id ? `/${id}` : ''}`;
}
