/** The little of Plotly that its benchmark calls. */
declare module 'plotly.js-dist-min' {
  const Plotly: {
    newPlot(element: HTMLElement, traces: object[], layout: object, config: object): Promise<unknown>;
    restyle(element: HTMLElement, change: object): Promise<unknown>;
    purge(element: HTMLElement): void;
  };
  export default Plotly;
}
