// How tabs share the saved fights: they take turns, and tell each other of a change.

import { engine } from "../engine.js";
import { Queue } from "../ui/queue.js";

const NAME = "critcore-fights";
const queue = new Queue();

/** A message means that the saved fights have changed. */
export const channel = new BroadcastChannel(NAME);

/**
 * Runs tasks one after another, across tabs too where the browser has locks.
 * @template T
 * @param {() => Promise<T>} task
 * @returns {Promise<T>}
 */
export function inTurn(task) {
  return queue.add(async () => {
    // Python may still be loading, and other tabs should not wait for that.
    if (!navigator.locks || engine.state !== "ready") return task();
    let hasStarted = false;
    const run = () => {
      hasStarted = true;
      return task();
    };
    return navigator.locks.request(NAME, run).catch((error) => (hasStarted ? Promise.reject(error) : task()));
  });
}
