export { AccessBadge } from './AccessBadge';
export { useWorkspace } from './current';
export { WorkspaceGate } from './WorkspaceGate';
export { WorkspaceIcon } from './icons';
export { WorkspaceMenu } from './WorkspaceMenu';
export { WorkspaceSelector } from './WorkspaceSelector';
