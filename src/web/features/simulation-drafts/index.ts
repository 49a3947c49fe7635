// Inputs that were edited and not yet started. The wizard writes them, and the Simulations page lists them too.
export { DraftList } from './DraftList';
export { refreshDrafts } from './draftsQuery';
export * from './savedDraft';
