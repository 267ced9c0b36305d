// What a page without Streamlit needs from its frame (see host/course/frame.py): its data, its scripts and its theme.
import { el, warn } from "../shared/dom.js";
import { plotly } from "../shared/plot.js";

/** What Python has written into the page. */
export const pageData = () => JSON.parse(document.getElementById("index")?.textContent ?? "");

/** Return the values in the page's address. */
export const readAddress = () => Object.fromEntries(new URLSearchParams(location.search));

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/**
 * Give the page a theme, by default the system's.
 * @param {string | null} [theme]
 */
export function useTheme(theme) {
  document.body.dataset.theme = theme ?? (prefersDark.matches ? "dark" : "light");
}

/** Every script that has been asked for, by its address. @type {Map<string, Promise<any>>} */
const scripts = new Map();

/**
 * Load a script once, and resolve with its element. If that fails, the next call tries again.
 * @param {string} src
 */
function loadScript(src) {
  const loading =
    scripts.get(src) ??
    new Promise((resolve, reject) => {
      const element = el("script", { src, onload: () => resolve(element) });
      element.onerror = () => {
        scripts.delete(src);
        reject(new Error("Part of this page did not load. Check the connection, and reload."));
      };
      document.head.append(element);
    });
  scripts.set(src, loading);
  return loading;
}

/**
 * Tell the visitor of a failed download. The promise that this returns never resolves, so the caller stops.
 * @param {Error} error
 * @returns {Promise<never>}
 */
export function warnAndStop(error) {
  warn(error.message);
  return new Promise(() => {});
}

export function loadPlotly() {
  const src = document.querySelector("[data-plotly]")?.getAttribute("data-plotly");
  return loadScript(`${src}`).then(plotly, warnAndStop);
}

/**
 * Load the parts of one of the site's views.
 * @param {{file: string, at: number}} view
 * @returns {Promise<any[]>}
 */
export async function loadParts({ file, at }) {
  // The script leaves the parts of its views on its own element.
  const script = await loadScript(file);
  return script.views[at];
}
