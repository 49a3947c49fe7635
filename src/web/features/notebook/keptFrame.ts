// A frame that leaves the document, or moves in it, loads afresh and loses its unsaved edits. So Jupyter's is made
// once, outside React's tree, and is only laid over the page that shows it.
let kept: { frame: HTMLIFrameElement; loaded: Promise<unknown> } | undefined;

export const hasFrame = (): boolean => kept !== undefined;

function createFrame(url: string): NonNullable<typeof kept> {
  const frame = document.createElement('iframe');
  Object.assign(frame, { title: 'Jupyter', src: url, allow: 'clipboard-read; clipboard-write' });
  Object.assign(frame.style, { position: 'fixed', background: 'white', visibility: 'hidden' });
  const loaded = new Promise((resolve) => frame.addEventListener('load', resolve));
  document.body.append(frame);
  return { frame, loaded };
}

/** Covers `place` with Jupyter once that has loaded, and returns the function that hides it again. */
export function showFrameOver(place: HTMLElement, url: string, onShown: () => void): () => void {
  const { frame, loaded } = (kept ??= createFrame(url));
  function follow(): void {
    const box = place.getBoundingClientRect();
    for (const side of ['top', 'left', 'width', 'height'] as const) frame.style[side] = `${box[side]}px`;
  }
  const resizing = new ResizeObserver(follow);
  resizing.observe(place);
  let isWanted = true;
  void loaded.then(() => {
    if (!isWanted) return;
    frame.style.visibility = 'visible';
    onShown();
  });
  frame.inert = false;
  return () => {
    isWanted = false;
    resizing.disconnect();
    // It keeps its size, so that Jupyter keeps its layout and its place in each notebook.
    frame.style.visibility = 'hidden';
    frame.inert = true;
  };
}
