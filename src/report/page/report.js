// Puts the page together.

/**
 * @param {string} id
 * @param {string} title
 * @param {...Child} children
 */
function section(id, title, ...children) {
  const result = element("section", "", element("h2", "", title), ...children);
  result.id = id;
  return result;
}

/** @param {string} text */
function code(text) {
  return text && element("code", "", text);
}

/** @param {Page} page */
function heading({ problem, failure }) {
  const brand = paragraph("refute", "brand");
  if (!failure) {
    document.title = `Trace of ${problem}`;
    return element("header", "", brand, element("h1", "", problem));
  }
  const { verdict, accepted, program, problemPhrase, detail } = failure;
  document.title = `${verdict}: ${program} ${problemPhrase}`;
  return element(
    "header",
    "",
    brand,
    element("h1", accepted ? "good" : "bad", `${accepted ? "✓" : "✗"} ${verdict}`),
    element("p", "", element("strong", "", program), ` ${problemPhrase}`),
    paragraph(detail, "faint"),
  );
}

/**
 * @param {Failure} failure
 * @param {CellSymbol[]} symbols
 */
function runSections({ shrunk, shrinking, original, drawing }, symbols) {
  return [
    section(
      "counterexample",
      original?.shrunkTitle ?? "Counterexample",
      original && paragraph(original.warning, "warning"),
      runView(shrunk, symbols),
      drawing && drawingView(drawing),
      paragraph(shrinking, "faint"),
    ),
    original && section("original", original.title, runView(original.run, symbols)),
  ];
}

/**
 * @param {NonNullable<Diagnosis["divergence"]>} divergence
 * @param {Trace} trace
 * @param {Player<BoardStage>} player
 */
function divergenceView(divergence, trace, player) {
  const frame = trace.frames[divergence.frame];
  const lens = new Lens();
  const jump = () => {
    player.goTo(divergence.frame);
    if (divergence.board && needsLens(frame)) {
      player.stage.lens.moveTo(lens.centre);
    }
    player.root.scrollIntoView({ block: "nearest" });
    player.slider.focus({ preventScroll: true });
  };
  const pair =
    divergence.board &&
    outputPair(
      { title: "Correct", exhibit: { board: frame }, classes: "right" },
      { title: "With the mistake", exhibit: { board: divergence.board }, classes: "wrong" },
      { symbols: trace.symbols, lens, compared: true },
    );
  const story = element(
    "div",
    "stack prose",
    element(
      "p",
      "",
      element("strong", "", `It leaves the right path at step ${frame.step}`),
      `\n${frame.title}`,
    ),
    paragraph(frame.sentence),
    paragraph(divergence.remark, "faint"),
    pair?.tour,
    button(`Show step ${frame.step} in the player`, jump, { classes: "primary" }),
  );
  return element("div", "row spaced ruled", story, pair?.row);
}

/**
 * @param {Failure} failure
 * @param {?Trace} trace
 * @param {?Player<BoardStage>} player
 */
function diagnosisSection({ diagnosis, pattern, notes }, trace, player) {
  const list = facts([
    ["Acts like", diagnosis && element("strong", "", code(diagnosis.mistake))],
    ["Evidence", diagnosis?.evidence],
    ["Mistake", diagnosis?.summary],
    ["True rule", diagnosis?.rule],
    ["Fails", pattern],
    ...notes.map((note) => /** @type {[string, Child]} */ (["Note", note])),
  ]);
  const divergence =
    diagnosis?.divergence && trace && player && divergenceView(diagnosis.divergence, trace, player);
  return (
    list &&
    section(
      "diagnosis",
      diagnosis ? "Diagnosis" : "Notes",
      element("div", "card stack", list, divergence),
    )
  );
}

/** @param {Failure} failure */
function repairSections({ repair }) {
  return [
    repair &&
      section("repair", repair.hunks.length > 0 ? "The fix" : "The program", repairView(repair)),
    repair &&
      repair.steps.length > 0 &&
      section("steps", "The program, step by step", programPlayer(repair).root),
  ];
}

/** @param {Page["inputs"][number]} input */
function inputBox({ title, shown, text }) {
  const box = excerptText(shown);
  if (text === null) {
    return element(
      "div",
      "stack",
      box,
      paragraph("Too large or not text, so use its file.", "faint"),
    );
  }
  const crop = paragraph(
    shown.crop && `Shown: ${shown.crop}. The button copies all of it.`,
    "faint",
  );
  return element("div", "stack", copyBox(title.toLowerCase(), box, text), crop);
}

/** @param {Page} page */
function reproduceSection({ failure, inputs }) {
  const replay = failure?.replay;
  const list = facts([
    ["Replay", replay && copyBox("replay command", element("pre", "around", replay), replay)],
    ...inputs.map((input) => /** @type {[string, Child]} */ ([input.title, inputBox(input)])),
    ["Limits", failure?.limits ?? ""],
    ["Seed", code(failure?.seed ?? "")],
    ["Saved in", code(failure?.path ?? "")],
  ]);
  return section("reproduce", "Run it again", element("div", "card", list));
}

/** @param {Page} page */
function pageParts(page) {
  const { failure, solved, trace } = page;
  const symbols = trace?.symbols ?? [];
  const player =
    trace && new Player(trace.frames, new BoardStage(trace), failure?.diagnosis?.divergence?.frame);
  return [
    heading(page),
    ...(failure
      ? [
          ...runSections(failure, symbols),
          ...repairSections(failure),
          diagnosisSection(failure, trace, player),
        ]
      : []),
    player &&
      section("trace", failure ? "The right answer, step by step" : "Step by step", player.root),
    solved && section("solved", "From input to answer", solvedView(solved, symbols)),
    reproduceSection(page),
  ];
}

document.querySelector("main")?.replaceWith(element("main", "", ...pageParts(readPage())));
