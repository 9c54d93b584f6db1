// An input and its outputs, side by side.
/* exported runView, solvedView, outputPair, excerptText */

/** An answer of up to this many characters is set large. */
const SHORT_TEXT = 4;

/**
 * @typedef {object} Side
 * @property {string} title
 * @property {Exhibit} exhibit
 * @property {string} [classes]
 */

/**
 * The width in rem below which an exhibit is hard to read.
 * @param {Exhibit} exhibit
 */
function legibleWidth(exhibit) {
  const content =
    "board" in exhibit
      ? 1.3 * exhibit.board.columns
      : 0.55 * Math.max(...exhibit.lines.map((runs) => runs.join("").length));
  return Math.max(7, Math.min(2.5 + content, 21));
}

/**
 * Tells the row that holds the box how wide it has to be.
 * @param {HTMLElement} box
 * @param {Exhibit[]} exhibits Side by side in the box.
 */
function askForWidth(box, exhibits) {
  const gap = 0.75;
  const rem = exhibits.reduce((sum, exhibit) => sum + gap + legibleWidth(exhibit), -gap);
  box.style.setProperty("--wants", `${rem}rem`);
  return box;
}

/**
 * Keeps two texts level while either scrolls.
 * @param {Element[]} texts
 */
function scrollTogether(texts) {
  /** @type {Set<Element>} Those whose next scroll event only echoes the other's. */
  const followers = new Set();
  for (const [text, other] of [texts, [...texts].reverse()]) {
    text.addEventListener("scroll", () => {
      if (followers.delete(text)) {
        return;
      }
      const { scrollLeft, scrollTop } = other;
      other.scrollTo(text.scrollLeft, text.scrollTop);
      if (other.scrollLeft !== scrollLeft || other.scrollTop !== scrollTop) {
        followers.add(other);
      }
    });
  }
}

/** @param {Excerpt} excerpt */
function excerptText({ lines }) {
  const text = element("pre", "");
  lines.forEach((runs, index) => {
    text.append(index > 0 ? "\n" : "");
    for (const run of runs) {
      const content = run.slice(1);
      const special =
        run[0] === "!" ? element("mark", "", content) : element("span", "remark", content);
      text.append(run[0] === "=" ? content : special);
    }
  });
  return text;
}

/**
 * Scrolls a text to its first mark, as soon as it has a size.
 * @param {HTMLElement} text
 */
function revealFirstMark(text) {
  const observer = new ResizeObserver(() => {
    observer.disconnect();
    const mark = text.querySelector("mark")?.getClientRects()[0];
    const box = text.getBoundingClientRect();
    if (mark) {
      text.scrollTop = mark.bottom > box.bottom ? mark.top - box.top - box.height / 3 : 0;
      text.scrollLeft = mark.left + 16 > box.right ? mark.left - box.left - box.width / 3 : 0;
    }
  });
  observer.observe(text);
}

/**
 * @param {Side} side
 * @param {CellSymbol[]} symbols
 * @param {Lens} lens
 */
function exhibitBox({ title, exhibit, classes = "card" }, symbols, lens) {
  const head = element("div", "head", element("h3", "label", title));
  const box = element("div", `exhibit ${classes}`, head);
  if ("board" in exhibit) {
    /** @param {string} [text] */
    const around = (text) => (text ? element("pre", "around", text) : "");
    const view = new BoardView(exhibit.board, symbols, lens);
    head.append(around(exhibit.before));
    box.append(view.root, around(exhibit.after));
  } else {
    const text = excerptText(exhibit);
    const short = exhibit.lines.length === 1 && (text.textContent ?? "").length <= SHORT_TEXT;
    text.classList.toggle("short", short && !text.querySelector(".remark"));
    revealFirstMark(text);
    box.append(text, paragraph(exhibit.crop && `Shown: ${exhibit.crop}`, "faint") ?? "");
  }
  return askForWidth(box, [exhibit]);
}

/**
 * Says how many cells differ, and on a large board visits them in turn.
 * @param {Board} board Marked where it differs.
 * @param {Lens} lens
 */
function differenceTour(board, lens) {
  const points = notableCells(board);
  const status = element("p", "");
  let current = 0;
  /** @param {number} step */
  const visit = (step) => {
    current = (current + step + points.length) % points.length;
    const { row, column } = points[current];
    const place = `row ${row + 1}, column ${column + 1}`;
    const count = withCommas(points.length);
    const which = current === 0 ? "the first" : `number ${current + 1}`;
    status.textContent =
      points.length === 1
        ? `One cell differs, at ${place}.`
        : `${count} cells differ; ${which} is at ${place}.`;
    lens.moveTo(points[current]);
  };
  visit(0);
  const buttons = [
    button("Previous", () => visit(-1), { name: "Previous difference" }),
    button("Next", () => visit(1), { name: "Next difference" }),
  ];
  return element(
    "div",
    "toolbar tour",
    ...(needsLens(board) && points.length > 1 ? buttons : []),
    status,
  );
}

/**
 * A right and a wrong output. If both are boards, their differing cells are marked.
 * @param {Side} right
 * @param {Side} wrong
 * @param {{symbols: CellSymbol[], lens: Lens, compared: boolean}} context
 */
function outputPair(right, wrong, { symbols, lens, compared }) {
  const exhibits = [right.exhibit, wrong.exhibit];
  const [rightBoard, wrongBoard] = exhibits.map((exhibit) => "board" in exhibit && exhibit.board);
  let tour = null;
  if (compared && rightBoard && wrongBoard) {
    const marked = [markedAgainst(wrongBoard, rightBoard), markedAgainst(rightBoard, wrongBoard)];
    wrong = { ...wrong, exhibit: { board: marked[0] } };
    right = { ...right, exhibit: { board: marked[1] } };
    const differing = marked.find((board) => notableCells(board).length > 0);
    tour = differing ? differenceTour(differing, lens) : null;
  }
  const boxes = [right, wrong].map((side) => exhibitBox(side, symbols, lens));
  const row = askForWidth(element("div", "row outputs", ...boxes), exhibits);
  if (!rightBoard && !wrongBoard) {
    const texts = Array.from(row.querySelectorAll("pre"));
    const areShort = texts.every((text) => text.classList.contains("short"));
    texts.forEach((text) => text.classList.toggle("short", areShort));
    scrollTogether(texts);
  }
  return { row, tour };
}

/**
 * @param {Run} run
 * @param {CellSymbol[]} symbols
 */
function runView(run, symbols) {
  const lens = new Lens();
  const input = exhibitBox(
    { title: "Input", exhibit: run.input, classes: "card input" },
    symbols,
    lens,
  );
  const { row, tour } = outputPair(
    { title: "Expected", exhibit: run.expected, classes: "card right" },
    { title: "Actual", exhibit: run.actual, classes: "card wrong" },
    { symbols, lens, compared: run.compared },
  );
  const exhibits = run.exhibits.map((one) => exhibitBox(one, [], lens));
  return element(
    "div",
    "stack",
    element("div", "row", input, ...(exhibits.length > 0 ? exhibits : [row])),
    tour ?? paragraph(run.summary),
    run.errors && exhibitBox({ title: "Standard error", exhibit: run.errors }, [], lens),
  );
}

/**
 * @param {Run} run Only its input and its expected output count.
 * @param {CellSymbol[]} symbols
 */
function solvedView(run, symbols) {
  const lens = new Lens();
  return element(
    "div",
    "row",
    exhibitBox({ title: "Input", exhibit: run.input }, symbols, lens),
    exhibitBox({ title: "Answer", exhibit: run.expected }, symbols, lens),
  );
}
