// What the benchmark runs inside the page. Times are milliseconds on the page's own clock.

/** @typedef {{call: (request: object) => Promise<unknown>}} Engine */

/** @param {string} selector */
function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * The time at which a condition first holds after a change to the page.
 * @param {() => unknown} holds
 * @param {Node} [within]
 * @returns {Promise<number>}
 */
function when(holds, within = document) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("The page did not get there within a minute.")), 60_000);
    const observer = new MutationObserver(() => {
      if (!holds()) return;
      observer.disconnect();
      clearTimeout(timer);
      resolve(performance.now());
    });
    observer.observe(within, { attributes: true, childList: true, subtree: true });
  });
}

async function tap() {
  const status = find("crit-roller [role=status]");
  const before = status.firstChild;
  const shown = when(() => status.firstChild !== before, status);
  const start = performance.now();
  find("crit-roller .crit-roll").click();
  return (await shown) - start;
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

Object.assign(window, {
  probes: {
    ready: when(() => find("crit-roller[system=wfrp1][state=ready]") ?? find("[data-stock-ready]")),

    tap,

    /** @param {string} system */
    async tapAfterMoving(system) {
      const arrived = when(() => find(`crit-roller[system=${system}] .crit-roll`));
      find(`.md-nav a[href$="/${system}/"]`).click();
      await arrived;
      return tap();
    },

    /** Taps just after the odds of falling, the longest to work out, have been asked for. */
    async tapDuringOdds() {
      const weapon = /** @type {HTMLSelectElement} */ (find("[name=weapon]"));
      weapon.value = "falling";
      weapon.dispatchEvent(new Event("input", { bubbles: true }));
      await pause(150);
      return tap();
    },

    /** @param {number} count */
    async rollMany(count) {
      for (let rolled = 0; rolled < count; rolled++) await tap();
      await pause(500);
    },

    /**
     * @param {Engine} engine
     * @param {string} system
     * @param {object} inputs
     */
    async odds(engine, system, inputs) {
      const start = performance.now();
      let fresh = true;
      while (!(await engine.call({ op: "rolls.odds", system, inputs, fresh }))) fresh = false;
      return performance.now() - start;
    },
  },
});
