// Laying out all the single page's tables would compete with Python's start, so those out of sight wait for it.
// They cannot wait for good: Back and Reload return to a distance from the top, which needs every table's true height.
// For the same reason, the page's head asks for this only when the file is opened afresh.

import { engine } from "../engine.js";
import { holdStill, isOnScreen } from "./scrolling.js";

/** Lays them out one to a frame, so that a tap can go between two. */
export async function finishOpening() {
  await engine.settled();
  for (const sheet of document.querySelectorAll("[data-opening] .crit-sheet")) {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    // The browser keeps the reader's place, except while the table that they are reading changes.
    const place = isOnScreen(sheet) ? [...sheet.querySelectorAll("[data-row], h3")].find(isOnScreen) : undefined;
    holdStill(
      () => place,
      () => sheet.setAttribute("data-laid-out", ""),
    );
  }
  document.documentElement.removeAttribute("data-opening");
}
