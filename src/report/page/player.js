// Steps through a trace or a program with buttons, a slider and the arrow keys.
/* exported Player, BoardStage */

const MILLISECONDS_PER_STEP = 900;

/** @param {string[][]} table */
function tableView([header, ...rows]) {
  /**
   * @param {"th" | "td"} tag
   * @param {string[]} texts
   */
  const line = (tag, texts) => element("tr", "", ...texts.map((text) => element(tag, "", text)));
  const table = element("table", "", line("th", header), ...rows.map((row) => line("td", row)));
  return rows.length > 0 ? element("div", "table", table) : "";
}

/**
 * @typedef {{step: number, title: string, sentence: string, table: string[][]}} Story
 * @typedef {{root: HTMLElement, footer?: Child, show: (index: number) => void}} Stage
 */

/** Shows a trace's boards. */
class BoardStage {
  lens = new Lens();
  index = 0;
  followButton = button("Follow the action", () => {
    this.lens.moveTo(this.lens.centre, false);
    this.show(this.index);
  });

  /** @param {Trace} trace */
  constructor(trace) {
    const [first] = trace.frames;
    this.frames = trace.frames;
    this.view = new BoardView(first, trace.symbols, this.lens);
    this.root = element("div", "stack", this.view.root, this.followButton);
    this.footer = legend(trace);
    // A large board has its overview beside it.
    this.root.style.flex = `0 1 ${needsLens(first) ? 46 : Math.min(1.5 + 2.6 * first.columns, 34)}rem`;
    this.followButton.hidden = true;
    this.lens.watchers.push(() => (this.followButton.hidden = !this.lens.pinned));
  }

  /** @param {number} index */
  show(index) {
    this.index = index;
    this.view.show(this.frames[index]);
    this.lens.follow(this.frames[index]);
  }
}

/** @template {Stage} AnyStage */
class Player {
  index = 0;
  /** The timer while it plays, else 0. */
  timer = 0;
  slider = element("input", "");
  position = element("output", "");
  story = element("div", "stack prose story");
  playButton = button("Play", () => (this.timer ? this.pause() : this.play()), { classes: "play" });
  backButtons = [
    button("«", () => this.goTo(0), { name: "First step" }),
    button("‹", () => this.goTo(this.index - 1), { name: "Previous step (←)" }),
  ];
  forwardButtons = [
    button("›", () => this.goTo(this.index + 1), { name: "Next step (→)" }),
    button("»", () => this.goTo(Infinity), { name: "Last step" }),
  ];

  /**
   * @param {Story[]} frames
   * @param {AnyStage} stage
   * @param {number} [divergingIndex] The frame at which a diagnosed mistake goes wrong.
   */
  constructor(frames, stage, divergingIndex) {
    this.frames = frames;
    this.stage = stage;
    this.divergingIndex = divergingIndex;
    this.root = element(
      "div",
      "card stack player",
      this.toolbar(),
      element("div", "row spaced", stage.root, this.story),
      stage.footer,
    );
    this.story.setAttribute("aria-live", "polite");
    document.addEventListener("keydown", (event) => this.press(event));
    this.show(0);
  }

  toolbar() {
    Object.assign(this.slider, { type: "range", min: 0, max: this.frames.length - 1 });
    this.slider.setAttribute("aria-label", "Step");
    this.slider.addEventListener("input", () => this.goTo(Number(this.slider.value)));
    const buttons = [...this.backButtons, this.playButton, ...this.forwardButtons];
    return element("div", "toolbar", ...buttons, this.slider, this.position);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // The slider, an overview and a text that scrolls have their own use for the keys.
    const taken =
      event.defaultPrevented ||
      (event.target instanceof Element && event.target.matches("input, pre"));
    // Of two players, the keys are for the one that was used last.
    const inUse = document.activeElement?.closest(".player") ?? document.querySelector(".player");
    if (
      step &&
      inUse === this.root &&
      !taken &&
      !event.altKey &&
      !event.ctrlKey &&
      !event.metaKey
    ) {
      event.preventDefault();
      this.goTo(this.index + step);
    }
  }

  play() {
    if (this.index === this.frames.length - 1) {
      this.show(0);
    }
    this.playButton.textContent = "Pause";
    this.timer = window.setInterval(() => {
      this.show(this.index + 1);
      if (this.index === this.frames.length - 1) {
        this.pause();
      }
    }, MILLISECONDS_PER_STEP);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    this.playButton.textContent = "Play";
  }

  /** @param {number} index */
  goTo(index) {
    this.pause();
    this.show(index);
  }

  /** @param {number} wanted */
  show(wanted) {
    const last = this.frames.length - 1;
    this.index = Math.max(0, Math.min(wanted, last));
    const frame = this.frames[this.index];
    this.stage.show(this.index);

    this.slider.value = String(this.index);
    this.slider.setAttribute("aria-valuetext", `Step ${frame.step}: ${frame.title}`);
    this.position.textContent = `Step ${withCommas(frame.step)} of ${withCommas(this.frames[last].step)}`;
    // A button that is truly disabled would drop the keyboard's focus.
    this.backButtons.forEach((back) =>
      back.setAttribute("aria-disabled", String(this.index === 0)),
    );
    this.forwardButtons.forEach((forward) =>
      forward.setAttribute("aria-disabled", String(this.index === last)),
    );
    const diverges = this.index === this.divergingIndex;
    this.story.replaceChildren(
      element("h3", "", frame.title),
      element("p", "", frame.sentence),
      diverges ? element("p", "bad", "✗ The mistake leaves the right path at this step.") : "",
      tableView(frame.table),
    );
  }
}
