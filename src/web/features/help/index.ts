export { HelpPage, StandaloneHelpPage } from './HelpPage';
