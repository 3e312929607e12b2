// Saves the site for offline use, and says how that stands in the element with `data-offline-status`.

import { engine } from "./engine.js";
import { root } from "./ui/addresses.js";
import { saveFile } from "./ui/files.js";
import { button } from "./ui/parts.js";
import { draw, html } from "./ui/view.js";

const MESSAGES = {
  unavailable: "This site cannot be saved for offline use here. Use the one-file copy instead.",
  saving: "Saving for offline use…",
  ready: "Ready for offline use.",
  failed: "Not saved for offline use yet. It will try again when you are online.",
  update: "A new version is ready.",
  "other-tabs": "A new version is ready. Close this site’s other tabs first.",
};

/** How long a page is given to ask for the roller, or to make its first roll, before saving starts. */
const GRACE_MS = 1000;

/** @type {keyof typeof MESSAGES | undefined} */
let status;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** @param {keyof typeof MESSAGES} next */
function show(next) {
  status = next;
  drawStatus();
}

function drawStatus() {
  const element = document.querySelector("[data-offline-status]");
  if (!status || !(element instanceof HTMLElement) || element.dataset.offlineStatus === status) return;
  element.dataset.offlineStatus = status;
  const isWaiting = status === "update" || status === "other-tabs";
  draw(html`${MESSAGES[status]}${isWaiting && html` ${button("Reload", switchRelease)}`}`, element);
}

/**
 * @param {ServiceWorker} worker
 * @param {"check" | "update"} question
 * @returns {Promise<boolean>}
 */
function ask(worker, question) {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(question, [port2]);
  });
}

/** Only the reader's tap leads here, so a new release never interrupts a roll. */
async function switchRelease() {
  const { active, waiting } = registration ?? {};
  if (!active || !waiting) {
    location.reload();
    return;
  }
  waiting.addEventListener("statechange", () => {
    if (waiting.state === "activated") location.reload();
  });
  if (!(await ask(active, "update"))) show("other-tabs");
}

async function refresh() {
  if (!registration) return;
  const { active, installing, waiting } = registration;
  if (active && waiting) {
    if (status !== "other-tabs") show("update");
  } else if (active?.state === "activated") {
    const saved = await ask(active, "check");
    if (!registration.waiting) show(saved ? "ready" : "failed");
  } else {
    show(active || installing || waiting ? "saving" : "failed");
  }
}

function follow() {
  for (const worker of [registration?.installing, registration?.waiting, registration?.active]) {
    worker?.addEventListener("statechange", refresh);
  }
  void refresh();
}

/** Saving competes neither with the roller's start nor with a tap that was waiting for it. */
async function rollerSettled() {
  do {
    await engine.settled();
    await new Promise((resolve) => setTimeout(resolve, GRACE_MS));
  } while (engine.state === "loading"); // The page may have had no widget yet.
}

/** Saves the site, or looks for a new release of it. */
async function register() {
  await rollerSettled();
  const script = `${root}service-worker.js`;
  try {
    registration = await navigator.serviceWorker.register(script, { updateViaCache: "none" });
    registration.addEventListener("updatefound", follow);
    follow();
    // Offline this fails, and the saved release carries on.
    if (registration.active) registration.update().catch(() => undefined);
  } catch {
    show(navigator.onLine ? "unavailable" : "failed");
  }
}

/**
 * Takes the one file from the saved site. A link's own download would go past the service worker, to the network.
 * @param {MouseEvent} event
 */
async function downloadSaved(event) {
  const link = event.target instanceof Element && event.target.closest("a[download]");
  if (!(link instanceof HTMLAnchorElement) || !link.href.startsWith(root) || !navigator.serviceWorker.controller)
    return;
  event.preventDefault();
  const response = await fetch(link.href).catch(() => undefined);
  if (response?.ok) await saveFile(link.pathname.split("/").at(-1) ?? "", "text/html", await response.blob());
  else show("failed");
}

/** Call once, on the site; the single page needs no saving. */
export function watchOffline() {
  // Instant navigation replaces the footer with a blank one.
  new MutationObserver(drawStatus).observe(document.documentElement, { childList: true, subtree: true });
  if (!("serviceWorker" in navigator)) {
    show("unavailable");
    return;
  }
  void register();
  addEventListener("click", downloadSaved);
  addEventListener("online", register);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) void register();
  });
}
