export { BuilderPage as ReplicaBuilderPage } from './BuilderPage';
