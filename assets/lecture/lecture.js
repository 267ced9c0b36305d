// Starts the page of a lecture, in the app (host/lectures.py) or on the course site (host/course/files.py).
import { warn } from "../shared/dom.js";
import { keep, recall } from "../shared/memory.js";
import { plotlyAfterPaint } from "../shared/plot.js";
import { loadPlotly, pageData, prefersDark, readAddress, useTheme } from "../site/frame.js";
import { lectureBar, toggleOutline } from "./bar.js";
import { letterOf, takeDirection, takeEndStep } from "./keys.js";
import { keepPosition, linkedPosition } from "./place.js";
import { settingsPanel } from "./settings.js";
import { Show } from "./show.js";
import { answerSpeaker, showSpeakerWindow } from "./speaker.js";
import { appSource, siteSource } from "./stops.js";

/** @import {Action} from "./bar.js" */
/** @typedef {{title: string, stops: import("./stops.js").Stop[], notes?: any[]}} Lecture */

const THEME = "lecture-theme";

/** @type {{lectures: Record<string, Lecture>, server?: {stop: string, hasNotes: boolean}, prepared: any}} */
const { lectures, server, prepared } = pageData();
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const name = readAddress().lecture;

function openSpeakerWindow() {
  const query = new URLSearchParams({ lecture: name, window: "notes" });
  const opened = open(`lectures?${query}`, "cclust-viz-speaker", "popup, width=760, height=640");
  if (!opened) warn("The browser has blocked the window with the notes. Allow pop-up windows for this page.");
}

/**
 * Return what the bar's buttons do.
 * @param {Show} show
 * @param {string} title The lecture's title.
 * @param {() => void} toggleSettings
 * @returns {Action[]}
 */
function actionsOf(show, title, toggleSettings) {
  function switchTheme() {
    keep(THEME, document.body.dataset.theme === "dark" ? "light" : "dark");
    useTheme(recall(THEME));
    show.redraw();
  }
  const actions = [
    { label: "Outline", key: "O", run: () => toggleOutline(show, title) },
    { label: "Settings", key: "S", run: toggleSettings },
    { label: "Theme", key: "T", run: switchTheme },
  ];
  return server?.hasNotes ? [...actions, { label: "Speaker’s notes", key: "W", run: openSpeakerWindow }] : actions;
}

/**
 * Show a lecture at the place that the address names, and then load all of its stops.
 * @param {Lecture} lecture
 */
async function present({ title, stops }) {
  const show = new Show(main, stops, server ? appSource(server.stop) : siteSource(prepared), !server);
  const settings = settingsPanel(show);
  const actions = actionsOf(show, title, settings.toggle);
  const bar = lectureBar(show, actions);
  const tellSpeaker = answerSpeaker(show, name);
  show.onChange = () => {
    bar.update();
    settings.update();
    keepPosition(show, name);
    tellSpeaker();
  };
  show.onKey = (event) => {
    const direction = takeDirection(event);
    if (direction) {
      // Leaving a box sends what was typed in it, so the press acts on the new run.
      if (event.target instanceof HTMLInputElement && event.target.type === "text") event.target.blur();
      show.press(direction, event.repeat);
      bar.hide();
    }
    const endStep = takeEndStep(event, show.screen.steps);
    if (endStep !== undefined) show.playback?.go(endStep);
    const action = actions.find(({ key }) => key === letterOf(event));
    if (action) event.preventDefault();
    action?.run();
  };
  addEventListener("keydown", show.onKey, { capture: true });
  prefersDark.onchange = () => {
    useTheme(recall(THEME));
    show.redraw();
  };

  document.title = title;
  document.body.classList.add("cc-lecture");
  main.replaceChildren();
  document.body.replaceChildren(bar.element, main, settings.element, ...document.querySelectorAll("body > script"));
  const { position, place } = linkedPosition(stops.length);
  show.goTo(position, place);
  await show.screensOf(position.stop);
  const [failed] = await Promise.all([show.loadAll(position.stop), plotlyAfterPaint({ plotly: loadPlotly })]);
  main.dataset.loaded = "all";
  if (failed.length > 0) warn(`These stops cannot be shown: ${failed.join(", ")}. Go to one to see why.`);
}

useTheme(recall(THEME));
if (Object.hasOwn(lectures, name)) {
  const lecture = lectures[name];
  if (lecture.notes) showSpeakerWindow(main, name, lecture.stops, lecture.notes);
  else present(lecture);
} else {
  prefersDark.onchange = () => useTheme();
  if (name) warn(`There is no lecture called “${name}”. These are the lectures.`);
}
