// Shown while a run of the server waits for a worker, so that a reload keeps the change that it waits on.
import { followUnfinished } from "./tab.js";

/**
 * @param {HTMLElement} _
 * @param {Parameters<typeof followUnfinished>[0]} run
 */
export const mount = (_, run) => followUnfinished(run);
