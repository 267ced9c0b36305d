// The state of the player, and every way to change it. Nothing here touches the page.
// A frame is one position on the timeline. It names one step of each lane (see picture/scene.js).
// A race goes on after its last frame, with an ending: its verdict, and then any results over many seeds.

/** @import {Mistake, Pair, Question, Scene} from "../picture/scene.js" */

/** How long a frame stays while the player plays at normal speed. */
const STEP_MILLISECONDS = 2000;
/** A graph with at least this many nodes opens as a matrix. */
const MIN_NODES_FOR_MATRIX = 201;

/** The frame that a player shows, its switches, and the visitor's answers in predict mode. */
export class Playback {
  frame = 0;
  /** How many steps of the ending have been taken. */
  ending = 0;
  speed = 1;
  playing = false;
  askedOnly = false;
  predicting = false;
  showsRecords = false;
  showsBounds = false;
  /** The prediction that waits for an answer. @type {Question | undefined} */
  question;
  /** The mistake that is being explained. @type {Mistake | undefined} */
  mistake;
  /** The option that the visitor chose for each frame, before they had seen it. @type {Map<number, number>} */
  answers = new Map();
  /** An answer that came after its outcome was seen, and so does not score. @type {number | undefined} */
  lateAnswer;
  /** The last frame that the visitor has seen. */
  furthest = 0;
  /** This is called after every change. The player sets it. */
  onChange = () => {};
  #timer = 0;
  /** The frames whose questions were answered since the player opened. They are not asked again. @type {Set<number>} */
  #answered = new Set();

  /**
   * @param {Scene & {race?: import("./race.js").Race}} scene
   * @param {number} laterSteps The number of steps that follow a race's verdict.
   */
  constructor(scene, laterSteps = 0) {
    this.scene = scene;
    /** The number of the last step, with any ending. */
    this.lastStep = scene.race ? scene.last + 1 + laterSteps : scene.last;
    this.asMatrix = scene.n >= MIN_NODES_FOR_MATRIX && !scene.proof;
    const leadingRoundAt = (/** @type {number} */ frame) =>
      Math.max(...scene.lanes.map((_, lane) => scene.stepAt(frame, lane).round));
    const rounds = scene.frames.map((_, frame) => leadingRoundAt(frame));
    /** The frames at which the leading lane starts a round. */
    this.roundStarts = [...rounds.keys()].filter((frame) => rounds[frame] > rounds[frame - 1]);
  }

  /** The number of the step that is shown. The steps of the ending count on from the last frame. */
  get step() {
    return this.frame + this.ending;
  }

  /**
   * Move to a step, or to the nearer end if there is no such step. Pause there, unless `keepPlaying` is set.
   * @param {number} step
   */
  go(step, keepPlaying = false) {
    this.frame = Math.max(0, Math.min(this.scene.last, step));
    this.ending = Math.max(0, Math.min(this.lastStep, step) - this.scene.last);
    this.furthest = Math.max(this.furthest, this.frame);
    this.question = undefined;
    this.mistake = undefined;
    this.lateAnswer = undefined;
    this.setPlaying(keepPlaying && this.frame < this.scene.last);
  }

  /** Move one frame forward. In predict mode, first stop at that frame's question. A second call skips the question. */
  forward(keepPlaying = false) {
    if (!this.question) {
      const stoppedAtQuestion = this.ask();
      if (stoppedAtQuestion) return;
    }
    this.go(this.step + 1, keepPlaying);
  }

  /** Stop at the next frame's question, if predict mode has yet to ask it. Return whether the player stopped. */
  ask() {
    const next = this.frame + 1;
    if (!this.predicting || next > this.scene.last || this.#answered.has(next)) return false;
    this.question = this.scene.stepAt(next).question;
    if (!this.question) return false;
    this.mistake = undefined;
    this.setPlaying(false);
    return true;
  }

  /**
   * Answer the waiting question, and move on to its outcome.
   * @param {number} option
   */
  answer(option) {
    if (!this.question || option >= this.question.options.length) return;
    this.#answered.add(this.frame + 1);
    const unseen = this.frame === this.furthest;
    if (unseen) this.answers.set(this.frame + 1, option);
    this.go(this.frame + 1);
    if (!unseen) this.lateAnswer = option;
  }

  /** The last frame that the page may hint at. In predict mode, the run's length would tell when it stops. */
  get horizon() {
    return this.predicting ? this.furthest : this.scene.last;
  }

  /** The number of right answers in predict mode. */
  get score() {
    const right = [...this.answers].filter(([frame, option]) => this.scene.stepAt(frame).question?.answer === option);
    return right.length;
  }

  /**
   * Play or pause. Playing starts the wait for the next frame afresh.
   * @param {boolean} playing
   */
  setPlaying(playing) {
    this.playing = playing;
    clearTimeout(this.#timer);
    if (playing) this.#timer = setTimeout(() => this.forward(true), STEP_MILLISECONDS / this.speed);
    this.onChange();
  }

  /**
   * Jump to the step that made a pair a mistake, and explain it. Do nothing if the pair is no mistake.
   * @param {number} lane
   * @param {Pair} pair
   */
  chooseMistake(lane, pair) {
    const mistake = this.scene.explain(lane, pair);
    if (!mistake) return;
    this.go(this.scene.frames.findIndex((steps) => steps[lane] === mistake.step));
    this.mistake = mistake;
    this.onChange();
  }

  /**
   * Return all that is needed to draw a lane's picture at a frame.
   * @param {number} laneIndex
   * @returns {import("../picture/step.js").Moment}
   */
  moment(laneIndex, frame = this.frame) {
    const { scene, askedOnly, asMatrix } = this;
    const mistake = this.mistake?.lane === laneIndex ? this.mistake : undefined;
    const lane = scene.lanes[laneIndex];
    const index = scene.frames[frame][laneIndex];
    return { scene, lane, index, askedOnly: askedOnly || scene.unscored, asMatrix, mistake };
  }

  /**
   * Flip one of the switches.
   * @param {"asMatrix" | "askedOnly" | "predicting" | "showsRecords" | "showsBounds"} name
   */
  toggle(name) {
    this[name] = !this[name];
    if (!this.predicting) this.question = undefined;
    this.onChange();
  }

  /**
   * Carry out the command of a button or a key.
   * @param {string} command "forward", "back", "first", "last", "round", "play", or "answer" and an option's index.
   */
  run(command) {
    if (command === "forward") this.forward();
    else if (command === "back") this.#back();
    else if (command === "first") this.go(0);
    else if (command === "last") this.go(this.scene.last);
    else if (command === "round") this.#nextRound();
    else if (command.startsWith("answer")) this.answer(Number(command.split(" ")[1]));
    else this.#playOrPause();
  }

  /** Move one frame back. If a question is waiting, only close the question. */
  #back() {
    this.go(this.question ? this.step : this.step - 1);
  }

  /** Move to the start of the next round, or to the end if no round follows. */
  #nextRound() {
    const start = this.roundStarts.find((frame) => frame > this.frame);
    this.go(start ?? Math.max(this.step, this.scene.last));
  }

  /** Pause if the player is playing, and play otherwise. At the end, play again from the start. */
  #playOrPause() {
    if (this.playing) this.setPlaying(false);
    else if (this.frame === this.scene.last) this.go(0, true);
    else this.forward(true);
  }
}
