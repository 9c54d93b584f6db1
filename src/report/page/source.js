// The user's program: its edit, its suspect lines, and its steps on the failing input.
/* exported repairView, programPlayer */

/**
 * @param {number | string} number
 * @param {string} text
 * @param {string} classes
 * @param {string} [remark]
 */
function sourceLine(number, text, classes, remark = "") {
  const line = element("span", "text", text, remark && element("em", "", `← ${remark}`));
  return element("div", `line ${classes}`, element("span", "number", String(number)), line);
}

/**
 * @param {HTMLElement[]} lines
 * @param {string} name
 */
function listing(lines, name) {
  const box = element("pre", "source", ...lines);
  box.tabIndex = 0;
  box.setAttribute("aria-label", name);
  return box;
}

/**
 * @param {HTMLElement} box
 * @param {?HTMLElement} line
 */
function scrollToLine(box, line) {
  box.scrollTop = (line?.offsetTop ?? 0) - box.clientHeight / 2;
}

/** @param {Repair} repair */
function repairView({ sentence, caveat, lines, linesRun, hunks, suspects }) {
  const rows = [...lines, null].flatMap((text, index) => {
    const number = index + 1;
    const isRemoved = hunks.some(({ line, removed }) => line <= number && number < line + removed);
    const reason = suspects.find(({ line }) => line === number)?.reason;
    const added = hunks.find(({ line, removed }) => line + removed === number)?.added ?? [];
    const kind = isRemoved ? "removed" : reason ? "suspect" : "";
    const classes = `${kind} ${linesRun.includes(number) ? "run" : ""}`;
    return [
      ...added.map((one) => sourceLine("+", one, "added")),
      ...(text === null
        ? []
        : [sourceLine(isRemoved ? `− ${number}` : number, text, classes, isRemoved ? "" : reason)]),
    ];
  });
  const box = listing(rows, "The program");
  requestAnimationFrame(() =>
    scrollToLine(box, box.querySelector(".removed, .added") ?? box.querySelector(".suspect")),
  );
  return element(
    "div",
    "card stack",
    element("strong", hunks.length > 0 ? "good" : "", sentence),
    paragraph(caveat, "warning"),
    box,
    paragraph("A bar marks each line that the failing input runs.", "faint"),
  );
}

/** @param {Repair} repair */
function programPlayer({ lines, steps }) {
  const rows = lines.map((text, index) => sourceLine(index + 1, text, ""));
  const root = listing(rows, "The line that runs next");
  const frames = steps.map(({ line, variables }, index) => {
    const before = new Map(steps[index - 1]?.variables.map(([name, value]) => [name, value]));
    const changed = variables.filter(([name, value]) => before.get(name) !== value);
    return {
      step: index + 1,
      title: `Before line ${line}`,
      sentence: changed.length > 0 ? `Changed: ${changed.map(([name]) => name).join(", ")}` : "",
      table: [["Variable", "Value"], ...[...variables].sort()],
    };
  });
  /** @param {number} index */
  const show = (index) => {
    const current = rows[steps[index].line - 1];
    rows.forEach((row) => row.classList.toggle("current", row === current));
    requestAnimationFrame(() => scrollToLine(root, current));
  };
  return new Player(frames, { root, show });
}
