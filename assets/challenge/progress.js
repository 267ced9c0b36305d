// A student's progress on one puzzle. It lives in this browser, so it outlasts a reload or a new server,
// and no link carries it. The server is sent all of it each time, so a lost message loses nothing.
import { newName, warnNotKept } from "../shared/memory.js";

/** @typedef {[number, number]} Pair The lower node first. */
/** @typedef {{asked: Pair[], labels: number[], handedIn: boolean, tries: number, first?: First}} Saved */
/** @typedef {{token: string, labels: number[]}} First The hand-in that counts for the class, under a random token. */

const RESEND_MS = 2000;

/** What the student has done (`saved`), together with the server's latest data (`server`). */
export class Progress {
  /**
   * The server's answers, by the text of their pair.
   * @type {Map<string, boolean>}
   */
  answers = new Map();

  /**
   * @param {import("./challenge.js").Data} data
   * @param {import("../shared/dom.js").Host} host
   * @param {() => void} onChange Called when another tab makes a move in the same puzzle.
   * @param {AbortSignal} signal Ends the listening and the sending.
   */
  constructor(data, host, onChange, signal) {
    this.server = data;
    this.host = host;
    this.key = `cclust-viz:challenge:${data.puzzle}`;
    this.saved = this.load();
    this.timer = 0;
    const onStorage = (/** @type {StorageEvent} */ { key }) => {
      if (key !== this.key) return;
      const { tries } = this.saved;
      this.saved = this.load();
      if (this.saved.tries !== tries) {
        // The other tab has started the puzzle again.
        location.reload();
        return;
      }
      this.sync();
      onChange();
    };
    addEventListener("storage", onStorage, { signal });
    signal.addEventListener("abort", () => clearTimeout(this.timer));
    this.receive(data);
  }

  /**
   * Return the progress at the start of a try: nothing is asked, and every node is alone.
   * @returns {Saved}
   */
  fresh(tries = 1) {
    return { asked: [], labels: this.server.names.map((_, node) => node), handedIn: false, tries };
  }

  /**
   * Read the progress that the browser has stored. If there is none, or it does not fit the puzzle, start afresh.
   * @returns {Saved}
   */
  load() {
    const isNode = (/** @type {number} */ node) => Number.isInteger(node) && node in this.server.names;
    try {
      /** @type {Saved} */
      const saved = JSON.parse(localStorage.getItem(this.key) ?? "");
      const pairsFit = saved.asked.every((pair) => pair.length === 2 && pair.every(isNode) && pair[0] < pair[1]);
      const labelsFit = saved.labels.length === this.server.names.length && saved.labels.every(isNode);
      if (pairsFit && labelsFit) return saved;
    } catch {
      // Nothing usable is stored.
    }
    return this.fresh();
  }

  /**
   * Apply a change, store the progress in the browser, and tell the server if it needs to know.
   * @param {Partial<Saved>} change
   */
  save(change) {
    const before = JSON.stringify(this.saved);
    this.saved = { ...this.saved, ...change };
    // Only the first try counts for the class, because in later ones the student has seen the true graph.
    const { handedIn, tries, labels } = this.saved;
    if (handedIn && tries === 1) this.saved.first ??= { token: newName() + newName(), labels };
    const after = JSON.stringify(this.saved);
    try {
      if (after !== before) localStorage.setItem(this.key, after);
    } catch {
      warnNotKept();
    }
    this.sync();
  }

  /**
   * Take in the server's data, and merge its queries with the saved ones.
   * The server's queries come first. Those that it has not seen yet follow, as far as the budget goes.
   * @param {import("./challenge.js").Data} data
   */
  receive(data) {
    this.server = data;
    data.asked.forEach((pair, index) => this.answers.set(String(pair), data.answers[index]));
    const pairs = new Map([...data.asked, ...this.saved.asked].map((pair) => [String(pair), pair]));
    clearTimeout(this.timer);
    this.timer = 0;
    if (data.result) this.save({ asked: data.asked, labels: data.result.groupings[0].labels, handedIn: true });
    else this.save({ asked: [...pairs.values()].slice(0, data.budget) });
  }

  /** Send the progress to the server, again and again until it has caught up. One message is under way at a time. */
  sync() {
    const { asked, labels, handedIn, first } = this.saved;
    const serverIsBehind = !this.server.result && (handedIn || asked.length > this.server.asked.length);
    if (!serverIsBehind || this.timer) return;
    this.host.send?.({ puzzle: this.server.puzzle, asked, labels: handedIn ? labels : null, first });
    this.timer = setTimeout(() => {
      this.timer = 0;
      this.sync();
    }, RESEND_MS);
  }

  /** @param {Pair} pair */
  hasAsked(pair) {
    return this.saved.asked.some((asked) => String(asked) === String(pair));
  }

  /**
   * Say whether a pair is similar. The result is undefined until the server has answered.
   * @param {Pair} pair
   */
  answer(pair) {
    return this.answers.get(String(pair));
  }

  get queriesLeft() {
    return this.server.budget - this.saved.asked.length;
  }

  /** Begin another try. The page is reloaded, because within one visit the server gives no query back. */
  startOver() {
    this.save(this.fresh(this.saved.tries + 1));
    location.reload();
  }
}
