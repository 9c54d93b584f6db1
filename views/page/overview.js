// All of a large board on a canvas, as a map on which to move the lens.
/* exported Overview */

const OVERVIEW_PIXELS = 800;
const OVERVIEW_REM = 24;
/** A board of one row still has to be thick enough to see and to tap. */
const THINNEST_SHARE = 0.06;
/** More rings than this would hide the board. */
const MOST_RINGS = 40;

/** @type {Record<string, [number, number]>} */
const LENS_STEPS = { ArrowUp: [-5, 0], ArrowDown: [5, 0], ArrowLeft: [0, -5], ArrowRight: [0, 5] };

class Overview {
  canvas = element("canvas", "");
  outline = element("div", "lens");
  root = element("div", "overview", this.canvas, this.outline);

  /**
   * @param {Board} board
   * @param {Map<string, string>} hues
   * @param {Lens} lens
   */
  constructor(board, hues, lens) {
    this.board = board;
    this.hues = hues;
    this.lens = lens;
    this.root.tabIndex = 0;
    this.root.setAttribute("role", "application");
    this.root.setAttribute("aria-label", "The whole board. Arrow keys move the magnified part.");
    this.root.addEventListener("pointerdown", (event) => this.point(event));
    this.root.addEventListener("pointermove", (event) => event.buttons && this.point(event));
    this.root.addEventListener("keydown", (event) => this.press(event));
    // The colours come from the style sheet: they exist once the canvas is on the page, and change
    // with the colour scheme.
    new ResizeObserver(() => this.paint()).observe(this.canvas);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.paint());
  }

  /** @param {PointerEvent} event */
  point(event) {
    const box = this.canvas.getBoundingClientRect();
    this.lens.moveTo({
      row: Math.floor(((event.clientY - box.top) / box.height) * this.board.rows),
      column: Math.floor(((event.clientX - box.left) / box.width) * this.board.columns),
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const step = LENS_STEPS[event.key];
    if (step) {
      event.preventDefault();
      const { top, left, rows, columns } = this.lens.windowOn(this.board);
      this.lens.moveTo({
        row: top + (rows >> 1) + step[0],
        column: left + (columns >> 1) + step[1],
      });
    }
  }

  /** @param {Board} board */
  show(board) {
    this.board = board;
    const longest = Math.max(board.rows, board.columns);
    const width = Math.max(board.columns / longest, THINNEST_SHARE);
    const height = Math.max(board.rows / longest, THINNEST_SHARE);
    this.canvas.width = width * OVERVIEW_PIXELS;
    this.canvas.height = height * OVERVIEW_PIXELS;
    this.root.style.width = `${width * OVERVIEW_REM}rem`;
    this.root.style.aspectRatio = `${width} / ${height}`;
    this.paint();
  }

  placeOutline() {
    const { top, left, rows, columns } = this.lens.windowOn(this.board);
    const style = this.outline.style;
    style.top = `${(100 * top) / this.board.rows}%`;
    style.left = `${(100 * left) / this.board.columns}%`;
    style.height = `${(100 * rows) / this.board.rows}%`;
    style.width = `${(100 * columns) / this.board.columns}%`;
  }

  paint() {
    const pen = this.canvas.getContext("2d");
    if (!pen || !this.root.isConnected) {
      return;
    }
    const style = getComputedStyle(this.root);
    /** @param {string} name */
    const colour = (name) => style.getPropertyValue(`--${name}`);
    const { rows, columns, cells } = this.board;
    const width = this.canvas.width / columns;
    const height = this.canvas.height / rows;
    /** @param {(index: number) => boolean} covers */
    const fillCells = (covers) => {
      for (let index = 0; index < cells.length; ++index) {
        if (covers(index)) {
          const x = Math.floor((index % columns) * width);
          const y = Math.floor(Math.floor(index / columns) * height);
          pen.fillRect(x, y, Math.ceil(width), Math.ceil(height));
        }
      }
    };

    pen.fillStyle = colour("blank");
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    for (const [cell, hue] of this.hues) {
      if (hue !== "blank") {
        pen.fillStyle = colour(hue);
        fillCells((index) => cells[index] === cell);
      }
    }
    pen.fillStyle = pen.strokeStyle = colour("mark") || colour("ring");
    fillCells((index) => markAt(this.board, index) === "differs");

    // A lone cell is a pixel or two, and easy to miss.
    const notable = notableCells(this.board);
    pen.lineWidth = 4;
    for (const { row, column } of notable.length <= MOST_RINGS ? notable : []) {
      pen.beginPath();
      pen.arc(
        (column + 0.5) * width,
        (row + 0.5) * height,
        10 + Math.min(width, height) / 2,
        0,
        2 * Math.PI,
      );
      pen.stroke();
    }
  }
}
