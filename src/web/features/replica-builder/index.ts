export { UpcomingPage as ReplicaBuilderPage } from '../upcoming';
