// The state of a lecture, and every way to move through it.
// Moves wait in one queue. So a press that comes while something loads is neither lost nor taken as two.
import { keepingFocus } from "../site/components.js";
import { buildLayer, hasPlayer } from "./layer.js";
import { openingPlace, stepAfter } from "./steps.js";
import { stopLoader } from "./stops.js";

/** @import {Mounted} from "../site/components.js" */
/** @import {Values} from "../site/views.js" */
/** @import {Direction} from "./steps.js" */
/** @import {Screen, Source, Stop} from "./stops.js" */
/**
 * @typedef {object} Position
 * @property {number} stop It counts from 0, and so does `screen`.
 * @property {number} screen
 * @property {string} change A link with the lecturer's other settings for this stop, or "".
 */
/** @typedef {{element: HTMLElement, components: Mounted[]}} Drawn A layer that is on the page. */

/** The neighbours of a screen are drawn after this many milliseconds without a press. */
const REST_MS = 400;
/** A screen that is higher than the window by more than this many pixels is scrolled before it is left. */
const HIDDEN_PIXELS = 24;
const SCROLLED_SHARE = 0.8;

/** A lecture on the projector. */
export class Show {
  /** @type {Position} */
  position = { stop: 0, screen: 0, change: "" };
  /** The screens of the current stop. @type {Screen[]} */
  screens = [{}];
  /** The place of the current screen's player. @type {Values} */
  place = {};
  /** This is called after every move. */
  onChange = () => {};
  /** This is called with the reason, if other settings cannot be shown. @type {(reason: string) => void} */
  onRefusal = () => {};
  /** This is called with each key that is pressed inside a frame. @type {(event: KeyboardEvent) => void} */
  onKey = () => {};
  /** The layers on the page: the current one, and hidden ones for its neighbours. @type {Map<Screen, Drawn>} */
  #drawn = new Map();
  #queue = Promise.resolve();
  #waiting = 0;
  #restTimer = 0;

  /**
   * @param {HTMLElement} main
   * @param {Stop[]} stops
   * @param {Source} source
   * @param {boolean} onSite
   */
  constructor(main, stops, source, onSite) {
    this.main = main;
    this.stops = stops;
    this.source = source;
    this.screensOf = stopLoader(source, stops);
    /** @type {import("./layer.js").Context} */
    this.context = {
      source,
      onSite,
      change: (values) => this.change(values),
      stand: (place) => {
        this.place = place;
        this.onChange();
      },
      onKey: (event) => this.onKey(event),
      retry: () => this.goTo(this.position),
    };
  }

  get screen() {
    return this.screens[this.position.screen];
  }

  /** The playback of the current screen's player, if it has one. */
  get playback() {
    return this.#drawn.get(this.screen)?.components.find(({ playback }) => playback)?.playback;
  }

  /**
   * Carry out a move after all earlier ones.
   * @param {() => Promise<void>} move
   */
  #enqueue(move) {
    clearTimeout(this.#restTimer);
    this.#waiting += 1;
    this.main.toggleAttribute("data-moving", true);
    this.#queue = this.#queue
      .then(move)
      .catch(reportError)
      .then(() => {
        this.#waiting -= 1;
        if (this.#waiting > 0) return;
        this.main.toggleAttribute("data-moving", false);
        this.#restTimer = setTimeout(() => this.#drawNeighbours(), REST_MS);
      });
  }

  /**
   * Go one step forward or back, as a press of the clicker does.
   * @param {Direction} direction
   * @param {boolean} staysOnScreen Whether to stop at the end of the screen, as a key that is held down should.
   */
  press(direction, staysOnScreen = false) {
    this.#enqueue(async () => {
      const hasMoved = this.#stepPlayer(direction) || this.#scroll(direction);
      const neighbour = this.#neighbour(direction);
      if (!hasMoved && !staysOnScreen && neighbour) await this.#open(neighbour, direction);
    });
  }

  /**
   * Jump to a position.
   * @param {Position} position
   * @param {Values} [place] Where its player opens, if not at the stop's first step.
   */
  goTo(position, place) {
    this.#enqueue(() => this.#open(position, 1, place));
  }

  /**
   * Show the current stop with other settings. The lecture's own return when the stop is opened again.
   * @param {Values} values
   */
  change(values) {
    const { stop } = this.position;
    const change = `${this.screen.page}?${new URLSearchParams(values)}`;
    this.#enqueue(async () => {
      const [{ error }] = await this.screensOf(stop, change);
      if (error) return this.onRefusal(error);
      // A proof has the same steps on every graph, so it stays at its line. A run starts again.
      const step = this.playback?.scene.proof ? this.place.step : "0";
      await this.#open({ stop, screen: 0, change }, 1, { ...this.place, mistake: "", question: "", step });
    });
  }

  /** Draw everything again, as a new theme needs. */
  redraw() {
    this.#enqueue(async () => {
      this.#removeLayers(() => true);
      await this.#open(this.position, 1, this.place);
    });
  }

  /**
   * Move the player to the next of the screen's steps, and return whether there was one.
   * @param {Direction} direction
   */
  #stepPlayer(direction) {
    const { playback } = this;
    if (!playback) return false;
    const closesQuestion = direction < 0 && playback.question;
    const step = closesQuestion ? playback.step : stepAfter(this.screen.steps ?? null, playback, direction);
    if (step === undefined) return false;
    // Only `forward` stops at a question of Predict.
    if (step === playback.step + 1) playback.forward();
    else playback.go(step);
    return true;
  }

  /**
   * Scroll a screen that does not fit the window, and return whether there was more to show.
   * @param {Direction} direction
   */
  #scroll(direction) {
    const element = this.#drawn.get(this.screen)?.element;
    if (!element || this.playback) return false;
    const { scrollTop, scrollHeight, clientHeight } = element;
    const hidden = direction > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop;
    if (hidden > HIDDEN_PIXELS) element.scrollBy(0, direction * SCROLLED_SHARE * clientHeight);
    return hidden > HIDDEN_PIXELS;
  }

  /**
   * Return the position of the next screen in a direction, or undefined at an end of the lecture.
   * @param {Direction} direction
   * @returns {Position | undefined}
   */
  #neighbour(direction) {
    const { stop, screen } = this.position;
    if (this.screens[screen + direction]) return { ...this.position, screen: screen + direction };
    if (!this.stops[stop + direction]) return undefined;
    return { stop: stop + direction, screen: direction > 0 ? 0 : Infinity, change: "" };
  }

  /**
   * Put a screen's layer on the page, hidden.
   * @param {import("./layer.js").Layer} layer
   * @param {Screen} screen
   */
  #draw(layer, screen) {
    const { element } = layer;
    element.classList.add("cc-layer");
    element.inert = true;
    this.main.append(element);
    this.#drawn.set(screen, { element, components: layer.mount() });
  }

  /** @param {(screen: Screen) => boolean} isUnwanted */
  #removeLayers(isUnwanted) {
    for (const [screen, { element, components }] of this.#drawn) {
      if (!isUnwanted(screen)) continue;
      for (const component of components) component.destroy();
      element.remove();
      this.#drawn.delete(screen);
    }
  }

  /**
   * Show the screen at a position. The old screen stays until the new one is ready.
   * @param {Position} position
   * @param {Direction} direction The direction in which the clicker came.
   * @param {Values} [place]
   */
  async #open({ stop, screen: wanted, change }, direction, place) {
    const screens = await this.screensOf(stop, change);
    const index = Math.min(wanted, screens.length - 1);
    const screen = screens[index];
    if (change && screen.page === "why") screen.steps = (await this.screensOf(stop))[0].steps;
    const layer = await buildLayer(this.stops[stop], screen, place ?? openingPlace(screen, direction), this.context);
    keepingFocus(() => {
      // A player listens to the keyboard, so there is never a hidden one.
      this.#removeLayers(hasPlayer);
      // A clicker cannot close a warning.
      if (stop !== this.position.stop) document.querySelector(".cc-warnings")?.replaceChildren();
      this.position = { stop, screen: index, change };
      this.screens = screens;
      this.place = {};
      if (!this.#drawn.has(screen)) this.#draw(layer, screen);
      for (const [other, { element }] of this.#drawn) {
        element.inert = other !== screen;
        if (other === screen) element.scrollTop = direction > 0 || hasPlayer(screen) ? 0 : element.scrollHeight;
      }
    });
    this.onChange();
  }

  /** Draw the screens before and after the current one, so that a press has only to reveal them. */
  async #drawNeighbours() {
    const { position } = this;
    const kept = [this.screen];
    for (const direction of /** @type {Direction[]} */ ([1, -1])) {
      const neighbour = this.#neighbour(direction);
      if (!neighbour) continue;
      const screens = await this.screensOf(neighbour.stop, neighbour.change);
      const screen = screens[Math.min(neighbour.screen, screens.length - 1)];
      if (screen.error || hasPlayer(screen)) continue;
      const layer = await buildLayer(this.stops[neighbour.stop], screen, {}, this.context);
      if (position !== this.position || this.#waiting > 0) return;
      kept.push(screen);
      if (!this.#drawn.has(screen)) this.#draw(layer, screen);
    }
    if (position === this.position) this.#removeLayers((screen) => !kept.includes(screen));
  }

  /**
   * Load every stop, from the current one on and then the earlier ones. Return the numbers of those that failed.
   * @param {number} first
   */
  async loadAll(first) {
    const failed = [];
    for (const offset of this.stops.keys()) {
      const stop = (first + offset) % this.stops.length;
      const [{ error }] = await this.screensOf(stop);
      if (error) failed.push(stop + 1);
    }
    return failed.sort((a, b) => a - b);
  }
}
