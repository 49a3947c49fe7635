// The first click of a double click can put something else under the pointer, such as the confirmation of a deletion.
// The second was not aimed at that.
const CONTROL = 'button, a[href], [role^=menuitem]';
/** The usual limits of a double click: its time [ms], and how far the pointer may move [px]. */
const LIMITS = { time: 500, distance: 5 };

interface Press {
  event: PointerEvent;
  control: Element | null;
}

let previous: Press | undefined;
let latest: Press | undefined;

/** For what acts on a press, which unlike a click does not come with its count. */
export function isSecondPress(): boolean {
  if (!previous || !latest) return false;
  const [first, second] = [previous.event, latest.event];
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < LIMITS.time && distance < LIMITS.distance;
}

/** From now on the later clicks of a series reach only the control that its first one pressed. */
export function guardDoubleClicks(): void {
  let isAstray = false;
  function notePress(event: PointerEvent): void {
    previous = latest;
    latest = { event, control: event.target instanceof Element ? event.target.closest(CONTROL) : null };
  }
  function checkClick(event: MouseEvent): void {
    isAstray = event.detail > 1 && (isAstray || latest?.control !== previous?.control);
    if (!isAstray || !latest?.control) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  addEventListener('pointerdown', notePress, true);
  addEventListener('click', checkClick, true);
}
