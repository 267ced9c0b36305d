// Keeps the visitor's work, which lives in this tab: its address, its history, and all that does not fit an address.
// The server works on a copy (see ui/tab.py). Whenever that copy may be wrong or gone, the tab sends a snapshot, which
// is all of its work under a new id. In this file, a run is one execution of the page's script by Streamlit.
import { WRITE_GAP_MS } from "../shared/address.js";
import { keep, keepRecent, newName, recall } from "../shared/memory.js";
import { onConnectionChange } from "./streamlit.js";

/**
 * @typedef {object} Shown The outcome of a run.
 * @property {string} page
 * @property {Record<string, string> | null} values The values for the address. They are null while the server waits
 * for stored content.
 * @property {string | null} chapter When this changes, the browser's history gets a new entry.
 * @property {string | null} scene The key of the player's scene.
 * @property {boolean} preparesScene Whether a worker is still making the player's scene.
 * @property {Place | null} link Where a link put the player.
 * @property {string | null} snapshot The id of the snapshot that this run built on.
 * @property {Record<string, any>} work
 * @property {Record<string, string>} widgets The key of each widget, by its name.
 */
/** @typedef {Record<string, string>} Place Where a player stands, as the address holds it. */
/**
 * @typedef {object} Entry What the tab saves for one entry of the browser's history. `history.state.entry` is its id.
 * @property {string} page
 * @property {Record<string, string>} chosen The visitor's settings. Unlike the address, this leaves the defaults out.
 * @property {string | null} chapter
 * @property {{scene: string, place: Place}} [player]
 */

/**
 * The id of the last snapshot that was sent. It is null if none was sent, and undefined before `start`.
 * @type {string | null | undefined}
 */
let snapshotId;
/** The run that is on the screen, with the id of its entry. @type {(Shown & {entry: string}) | undefined} */
let shown;
/** The scene and the place of the player that is on the screen. @type {Entry["player"]} */
let player;
let addressTimer = 0;
let lastWriteTime = -Infinity;

/**
 * Return what is saved for the history's current entry, or null if nothing is.
 * @returns {Entry | null}
 */
const currentEntry = () => recall(`entry:${history.state?.entry}`);

/** Return a name for the current position in the history. A page has no entry until one of its runs has finished. */
const historyPosition = () => history.state?.entry ?? location.href;

/** Return whether the page on the screen is the history's current entry. It is, even while the server is down. */
const isCurrent = () => shown !== undefined && shown.entry === history.state?.entry;

/**
 * Return the page and the settings of a run that began at this position in the history and has not finished.
 * @returns {Pick<Entry, "page" | "chosen"> | null}
 */
function unfinishedHere() {
  const unfinished = recall("unfinished");
  return unfinished?.at === historyPosition() ? unfinished : null;
}

/** Send the tab's work to the server, with the settings of the history's current entry. */
function sendSnapshot() {
  const entry = unfinishedHere() ?? currentEntry();
  const work = recall("work") ?? {};
  if (entry) work[`page:${entry.page}`] = entry.chosen;
  snapshotId = newName();
  // The widgets on the screen still belong to the entry that was shown.
  const widgets = shown && isCurrent() ? shown.widgets : {};
  const tellServer = Reflect.get(window, "cclustVizTell");
  tellServer("snapshot", { id: snapshotId, work, page: entry?.page ?? null, widgets });
  document.body.toggleAttribute("data-moving", true);
}

/** Restore the id of the history's entry. Chromium drops it if the address is written just as a reload begins. */
function recoverEntry() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const lastWrite = recall("written");
  const lostInReload = navigation?.type === "reload" && !history.state?.entry;
  if (lostInReload && lastWrite?.addresses.includes(location.href)) {
    history.replaceState({ entry: lastWrite.entry }, "");
  }
}

/** Send any work from before a reload. From now on, send it again after Back, Forward or a lost connection. */
function start() {
  snapshotId = null;
  recoverEntry();
  if (recall("work")) sendSnapshot();
  // This runs before Streamlit's own listener, so that the rerun that Streamlit asks for carries the snapshot.
  addEventListener("popstate", sendSnapshot, { capture: true });
  onConnectionChange((connected) => {
    if (connected) {
      // Streamlit has missed any Back or Forward while it was away. This event makes it read the address again.
      dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
    } else {
      // Without this, the first rerun of a new session would show the address that the tab was loaded with.
      sendSnapshot();
    }
  });
}

/**
 * Return the player's scene and place, if they are known for the scene that is shown.
 * The player may take some time to open. Until then, its place comes from the history or from the link.
 */
function playerInShownScene() {
  const linked = shown?.scene && shown.link ? { scene: shown.scene, place: shown.link } : undefined;
  const candidates = [player, currentEntry()?.player, linked];
  return candidates.find((candidate) => candidate && candidate.scene === shown?.scene);
}

/** Return the link to what is on the screen, with the player's place. The address may lag a little behind it. */
export function currentLink() {
  const link = new URL(location.href);
  if (shown) link.search = new URLSearchParams({ ...shown.values, ...playerInShownScene()?.place }).toString();
  return link;
}

/** Put the current link in the address. If the last write was too recent, do it a little later. */
function writeAddress() {
  clearTimeout(addressTimer);
  const wait = lastWriteTime + WRITE_GAP_MS - performance.now();
  if (wait > 0) {
    addressTimer = setTimeout(writeAddress, wait);
    return;
  }
  if (!isCurrent() || currentLink().href === location.href) return;
  lastWriteTime = performance.now();
  // `recoverEntry` reads this after a reload.
  keep("written", { entry: history.state.entry, addresses: [location.href, currentLink().href] });
  history.replaceState(history.state, "", currentLink());
}

/** Save what is on the screen as the history's current entry, and bring the address up to date. */
function saveEntry() {
  if (!shown || !isCurrent()) return;
  const { page, chapter, work } = shown;
  // While a scene is still being prepared, the entry must not lose its player's place.
  const playerToSave = playerInShownScene() ?? currentEntry()?.player;
  keepRecent("entry", shown.entry, { page, chosen: work[`page:${page}`], chapter, player: playerToSave });
  writeAddress();
}

/**
 * Make a run the one that is shown, and give it an entry in the history.
 * A new chapter adds an entry. Any other run takes over the current entry.
 * @param {Shown} run
 */
function enterInHistory(run) {
  const entry = currentEntry();
  const startsChapter = Boolean(entry?.chapter && run.chapter && entry.chapter !== run.chapter);
  if (startsChapter) {
    // The entry that is being left gets its latest address first.
    if (isCurrent()) history.replaceState(history.state, "", currentLink());
    shown = { ...run, entry: newName() };
    history.pushState({ entry: shown.entry }, "", currentLink());
  } else if (entry) {
    shown = { ...run, entry: history.state.entry };
  } else {
    shown = { ...run, entry: newName() };
    history.replaceState({ entry: shown.entry }, "", currentLink());
  }
}

/**
 * Save the outcome of a run in the tab, its history and its address.
 * Return false, and save nothing, if the run did not build on the latest snapshot.
 * @param {Shown} run
 */
export function follow(run) {
  if (snapshotId === undefined) start();
  if (run.snapshot !== snapshotId) return false;
  document.body.toggleAttribute("data-moving", false);
  keep("work", run.work);
  if (!run.values) return true;
  if (unfinishedHere()) keep("unfinished", null);
  enterInHistory(run);
  // Leave the player a moment to say where it stands, so that the address is written once.
  if (run.scene && !playerInShownScene()) lastWriteTime = performance.now();
  saveEntry();
  return true;
}

/**
 * Save the work of a run that waits for a worker. Its entry stays as it is, since the run may yet make a new one.
 * @param {Pick<Shown, "page" | "snapshot" | "work">} run
 */
export function followUnfinished(run) {
  if (run.snapshot !== snapshotId) return;
  keep("work", run.work);
  keep("unfinished", { at: historyPosition(), page: run.page, chosen: run.work[`page:${run.page}`] });
}

/**
 * Put the player's place in the address, without a rerun.
 * @param {string} scene
 * @param {Place} place
 */
export function standAt(scene, place) {
  player = { scene, place };
  saveEntry();
}

/** Return whether the page's player is still to come: its scene is being made, or the browser has yet to show it. */
export const awaitsPlayer = () =>
  shown !== undefined && (shown.preparesScene || (shown.scene !== null && player?.scene !== shown.scene));

/** Forget the player that was on the screen. */
export function leavePlayer() {
  player = undefined;
}

/**
 * Return where the player stood in the history's current entry, if that entry showed this scene.
 * @param {string} scene
 */
export function placeInHistory(scene) {
  const savedPlayer = currentEntry()?.player;
  return savedPlayer?.scene === scene ? savedPlayer.place : undefined;
}
