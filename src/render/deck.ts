// What the Layered View and the cross-section do alike with deck.gl.
import { Deck, type DeckProps, type OrthographicView } from 'deck.gl';

export type FlatDeck = Deck<OrthographicView>;

/** @param onBroken hears that its context was lost or that it cannot draw, until it is closed */
export function openDeck(
  parent: HTMLDivElement,
  props: DeckProps<OrthographicView>,
  onBroken: () => void,
): { deck: FlatDeck; close(): void } {
  const alive = new AbortController();
  parent.addEventListener('webglcontextlost', onBroken, { capture: true, signal: alive.signal });
  const deck = new Deck({
    parent,
    // Lines and markers soften their own edges, and the layers' order decides what is on top.
    deviceProps: { webgl: { antialias: false, depth: false } },
    parameters: { depthCompare: 'always' },
    onError: onBroken,
    ...props,
  });
  return {
    deck,
    close() {
      alive.abort();
      const canvas = deck.getCanvas();
      deck.finalize();
      // A context that is only dropped counts against the browser's sixteen until it is collected.
      canvas?.getContext('webgl2')?.getExtension('WEBGL_lose_context')?.loseContext();
      canvas?.remove();
    },
  };
}
