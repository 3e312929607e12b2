// What the benchmark runs inside the Fight page. Times are milliseconds on the page's own clock.

/** @typedef {{name: string, rounds: number[]}} Asked */

const widgets = () => import(new URL("../assets/js/main.js", location.href).href);

/**
 * Works out someone's rounds to come afresh, in slices.
 * @param {Asked} asked
 */
async function forecast(asked) {
  const { engine } = await widgets();
  const start = performance.now();
  let fresh = true;
  while (!(await engine.call({ op: "forecast.deaths", ...asked, fresh }))) fresh = false;
  return performance.now() - start;
}

Object.assign(window, {
  fightProbes: {
    forecast,

    /** @param {string} saved */
    async open(saved) {
      const { session } = await widgets();
      await session.import(saved);
    },

    /**
     * From a tap on End round until the fight is saved and drawn. It is then undone.
     * @param {Asked | null} during what is worked out over and over meanwhile
     */
    async endRound(during) {
      const { session } = await widgets();
      let tapped = false;
      const work = (async () => {
        while (during && !tapped) await forecast(during);
      })();
      await new Promise((resolve) => setTimeout(resolve, 400 + Math.random() * 100));
      const buttons = [...document.querySelectorAll("button")];
      const changed = new Promise((resolve) => session.addEventListener("change", resolve, { once: true }));
      const start = performance.now();
      /** @type {HTMLElement} */ (buttons.find((one) => one.textContent === "End round")).click();
      await changed;
      const time = performance.now() - start;
      tapped = true;
      await work;
      await session.act(session.opened, "undo");
      return time;
    },
  },
});
