// The data that page.cpp writes, and the boards that it stands for.
/* exported readPage, markAt, markedAgainst, notableCells */

/**
 * One character per cell and layer, in reading order.
 * @typedef {{rows: number, columns: number, cells: string, marks?: string, badges?: string}} Board
 * @typedef {{row: number, column: number}} Point From 0.
 *
 * A run starts with its kind: "=" plain, "!" differing, "~" a remark.
 * @typedef {{lines: string[][], crop: string}} Excerpt
 * @typedef {Excerpt | {board: Board, before?: string, after?: string}} Exhibit
 *
 * @typedef {object} Run
 * @property {Exhibit} input
 * @property {Exhibit} expected
 * @property {Exhibit} actual
 * @property {boolean} compared Whether a difference between the outputs is the fault.
 * @property {{title: string, exhibit: Excerpt}[]} exhibits If there are any, they take the place of both outputs.
 * @property {string} summary
 * @property {?Excerpt} errors
 *
 * A table's first row is its header.
 * @typedef {Required<Board> & {step: number, title: string, sentence: string, table: string[][]}} Frame
 * @typedef {{cell: string, notation: string, meaning: string, hue: string}} CellSymbol
 *
 * @typedef {object} Trace
 * @property {CellSymbol[]} symbols
 * @property {{mark: string, meaning: string}[]} marks
 * @property {string} badgeMeaning
 * @property {Frame[]} frames
 *
 * @typedef {object} Diagnosis
 * @property {string} mistake
 * @property {string} evidence
 * @property {string} summary
 * @property {string} rule
 * @property {?{frame: number, board: ?Board, remark: string}} divergence
 *
 * An edge or a range has its ends, and then its other values. A grid has its cells.
 * @typedef {{kind: string, rows: string[][], vertices: string[]}} Drawing
 *
 * @typedef {object} Repair Lines count from 1.
 * @property {string} sentence
 * @property {string} caveat
 * @property {string[]} lines
 * @property {number[]} linesRun
 * @property {{line: number, removed: number, added: string[]}[]} hunks
 * @property {{line: number, reason: string}[]} suspects
 * @property {{line: number, variables: string[][]}[]} steps
 *
 * @typedef {object} Failure
 * @property {string} verdict
 * @property {boolean} accepted
 * @property {string} program
 * @property {string} problemPhrase
 * @property {string} limits
 * @property {string} detail
 * @property {Run} shrunk
 * @property {string} shrinking
 * @property {?{title: string, shrunkTitle: string, warning: string, run: Run}} original
 * @property {?Diagnosis} diagnosis
 * @property {?Drawing} drawing
 * @property {?Repair} repair
 * @property {string} pattern
 * @property {string[]} notes
 * @property {string} seed
 * @property {string} path
 * @property {string} replay
 *
 * @typedef {object} Page It has a failure, or else a solved input.
 * @property {string} problem
 * @property {Failure} [failure]
 * @property {Run} [solved]
 * @property {{title: string, shown: Excerpt, text: ?string}[]} inputs
 * @property {?Trace} trace
 */

const BLANK = "_";

/** A layer holds the index. Later marks weigh more. */
const MARKS = ["none", "changed", "destroyed", "chosen", "key", "differs"];

/**
 * Undoes LayerEncoder::encode().
 * @param {string} delta
 * @param {string} base
 */
function applyDelta(delta, base) {
  const words = delta ? delta.split(" ") : [];
  let layer = "";
  for (let i = 0; i < words.length; i += 2) {
    layer += base.slice(layer.length, layer.length + Number(words[i])) + words[i + 1];
  }
  return layer + base.slice(layer.length);
}

/**
 * Replaces each frame's encoded layers with whole ones.
 * @param {Frame[]} frames
 */
function decodeFrames(frames) {
  for (const name of /** @type {const} */ (["cells", "marks", "badges"])) {
    let previous = "";
    for (const frame of frames) {
      const area = frame.rows * frame.columns;
      const base = name !== "marks" && previous.length === area ? previous : BLANK.repeat(area);
      const code = frame[name];
      previous = code[0] === "=" ? frames[Number(code.slice(1))][name] : applyDelta(code, base);
      frame[name] = previous;
    }
  }
}

/** @returns {Page} */
function readPage() {
  const page = JSON.parse(document.getElementById("data")?.textContent ?? "");
  decodeFrames(page.trace?.frames ?? []);
  return page;
}

/**
 * @param {Board} board
 * @param {number} index
 */
function markAt(board, index) {
  return MARKS[Number(board.marks?.[index]) || 0];
}

/**
 * The board, marked where the other board has another cell or none.
 * @param {Board} board
 * @param {Board} other
 * @returns {Board}
 */
function markedAgainst({ rows, columns, cells }, other) {
  const differs = String(MARKS.indexOf("differs"));
  const marks = Array.from(cells, (cell, index) => {
    const row = Math.floor(index / columns);
    const column = index % columns;
    const same = column < other.columns && other.cells[row * other.columns + column] === cell;
    return same ? BLANK : differs;
  });
  return { rows, columns, cells, marks: marks.join("") };
}

/**
 * @param {string} layer
 * @param {string} sign
 * @param {number} columns
 * @returns {Point[]} In reading order.
 */
function cellsHolding(layer, sign, columns) {
  const points = [];
  for (let index = layer.indexOf(sign); index >= 0; index = layer.indexOf(sign, index + 1)) {
    points.push({ row: Math.floor(index / columns), column: index % columns });
  }
  return points;
}

/**
 * The cells with the weightiest mark on the board.
 * @param {Board} board
 */
function notableCells({ marks = "", columns }) {
  const signs = MARKS.map((_, index) => String(index)).reverse();
  const weightiest = signs.find((sign) => marks.includes(sign));
  return weightiest ? cellsHolding(marks, weightiest, columns) : [];
}
