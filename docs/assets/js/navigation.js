// Keeps Python running from page to page wherever the site is served.
// The theme's instant navigation follows only links in sitemap.xml, whose addresses are fixed at build time. It also
// follows the browser's history, so any other link to a page of this site is handed to it as a step in history.

const root = new URL("../../", import.meta.url).href;

/** @param {MouseEvent} event */
function pageLink(event) {
  const plain = !(event.defaultPrevented || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
  const link = plain && event.target instanceof Element ? event.target.closest("a") : null;
  if (!(link instanceof HTMLAnchorElement) || link.target || link.hasAttribute("download")) return null;
  const withinPage = link.hash && link.pathname === location.pathname && link.search === location.search;
  return link.href.startsWith(root) && link.pathname.endsWith("/") && !withinPage ? link : null;
}

// On the window, so that the theme's listener on the body has had its turn.
addEventListener("click", (event) => {
  const link = pageLink(event);
  if (!link || !("location$" in window)) return;
  event.preventDefault();
  history.replaceState({ x: scrollX, y: scrollY }, "");
  history.pushState(null, "", link.href);
  dispatchEvent(new PopStateEvent("popstate"));
});
