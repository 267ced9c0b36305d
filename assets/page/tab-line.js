// A component that outlasts every page, and lends tab.js its line to the server (see ui/tab.py).

/** @param {{setStateValue: (name: string, value: any) => void}} component */
export default function ({ setStateValue }) {
  Reflect.set(window, "cclustVizTell", (/** @type {object} */ account) => setStateValue("account", account));
}
