export { AccessBadge } from './AccessBadge';
export { useWorkspace } from './current';
export { KeysDialog } from './KeysDialog';
export { WorkspaceGate } from './WorkspaceGate';
export { WorkspaceIcon } from './icons';
export { WorkspaceMenu } from './WorkspaceMenu';
export { WorkspaceSelector } from './WorkspaceSelector';
