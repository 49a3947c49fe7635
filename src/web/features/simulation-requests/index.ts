// Asking the server for simulations. It stands apart from their pages, which the dashboard must not load.
export { ExampleButton, ExampleOffer } from './ExampleOffer';
export * from './queries';
export { scenarioAddress, wizardAddress, type WizardWish } from './addresses';
