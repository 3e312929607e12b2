// Keeping the reader's place while something is drawn again.

/** The top of the screen, which a link to a section leaves for the bar there. */
const BAR_PX = 56;

/** @param {Element} element */
export function isOnScreen(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight;
}

/**
 * Redraws something, and scrolls so that one part of it stays where it was on the screen.
 * @param {() => Element | null | undefined} find
 * @param {() => void} redraw
 */
export function holdStill(find, redraw) {
  const before = find()?.getBoundingClientRect();
  redraw();
  const part = find();
  if (!part || !before?.height || before.bottom < 0 || before.top > innerHeight) return;
  for (let frame = part.parentElement; frame; frame = frame.parentElement) {
    const drift = part.getBoundingClientRect().top - before.top;
    if (Math.abs(drift) >= 1) frame.scrollTop += drift;
  }
}

/**
 * Redraws a widget unasked. If it is above the screen, the page stays still, which WebKit does not see to by itself.
 * @param {Element | null} widget
 * @param {() => void} redraw
 */
export function drawLate(widget, redraw) {
  if (!widget || CSS.supports("overflow-anchor", "auto")) return redraw();
  if (widget.getBoundingClientRect().bottom > BAR_PX) return redraw();
  const page = document.documentElement;
  const toEnd = page.scrollHeight - scrollY;
  redraw();
  scrollTo(scrollX, page.scrollHeight - toEnd);
}
