// The report page in a real browser. scripts/test-page builds the pages and runs this.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, before, describe, it } from "node:test";
import { fixture, folder, launch, newTab, screens } from "./browser.js";

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

// One tab for each screen, since a new one costs more than most tests.
const tabs = new Map();

/** A test on one page, which also fails if the page logs an error or asks for another file. */
function check(title, name, body, screen = screens.desktop) {
  it(title, async () => {
    tabs.set(screen, tabs.get(screen) ?? (await newTab(browser, screen)));
    const { page, complaints, open } = tabs.get(screen);
    complaints.length = 0;
    await open(name);
    await body(page, complaints);
    assert.deepEqual(complaints, []);
  });
}

/** For a test that changes its tab for good. */
const ownTab = () => ({ ...screens.desktop });

const click = (page, name) => page.getByRole("button", { name }).first().click();
const stepShown = async (page) => Number((await page.textContent("output")).match(/\d+/)[0]);
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const lines = (text) => text.trimEnd().split("\n");

/** The cells on the screen, each with its place on the whole board, from 0. */
function cellsShown(page, selector) {
  return page.$eval(`${selector} .fit`, (board) => {
    const columns = Number(board.querySelector(".cells").style.getPropertyValue("--columns"));
    const [top, , , left] = board.querySelector("p").textContent.match(/\d+/g).map(Number);
    return [...board.querySelectorAll(".cell")].map((cell, index) => ({
      row: top - 1 + Math.floor(index / columns),
      column: left - 1 + (index % columns),
      text: cell.textContent,
      mark: cell.dataset.mark,
    }));
  });
}

describe("every page", () => {
  const names = readdirSync(folder).filter((file) => file.endsWith(".html"));
  assert.ok(names.length > 0, `no pages in ${folder}`);
  for (const name of names.map((file) => file.slice(0, -".html".length))) {
    const fits = async (page) => {
      assert.ok(await page.isVisible("#reproduce"));
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= screens.phone.viewport.width, `${width} pixels wide`);
    };
    check(`${name} works offline and fits a phone`, name, fits, screens.phone);
  }
});

describe("the outputs", () => {
  for (const name of ["arduino", "bomberman", "bomberman-line", "bomberman-max"]) {
    check(`${name} has exactly the differing cells marked`, name, async (page) => {
      const right = lines(fixture(`${name}.expected`));
      const wrong = lines(fixture(`${name}.actual`));
      for (const [side, board] of Object.entries({ right, wrong })) {
        const cells = await cellsShown(page, `#counterexample .${side}`);
        assert.ok(cells.some(({ mark }) => mark));
        for (const { row, column, text, mark } of cells) {
          assert.equal(text, board[row][column]);
          assert.equal(mark === "differs", right[row][column] !== wrong[row][column]);
        }
      }
    });
  }

  check("a score is marked as text, and not by colour alone", "shark", async (page) => {
    const marks = await page.locator("#counterexample mark").allTextContents();
    assert.deepEqual(marks, [fixture("shark.expected").trim(), fixture("shark.actual").trim()]);
    const line = await page.$eval("mark", (mark) => getComputedStyle(mark).textDecorationLine);
    assert.equal(line, "underline");
  });

  check("long texts open side by side at the one stray space", "own-problem", async (page) => {
    assert.match(await page.textContent("#counterexample h2"), /not validated/);
    assert.deepEqual(await page.locator("#original mark").allTextContents(), ["·"]);
    await page.waitForFunction(() => {
      const mark = document.querySelector("#original mark");
      const [inner, outer] = [mark, mark.parentNode].map((item) => item.getBoundingClientRect());
      const level =
        document.querySelector("#original .right pre").scrollTop === mark.parentNode.scrollTop;
      return inner.top >= outer.top && inner.bottom <= outer.bottom && level;
    });
  });

  check("a large board is explored by button, pointer and key", "bomberman-max", async (page) => {
    const captions = () => page.locator("#counterexample .fit p").allTextContents();
    await click(page, "Previous difference");
    assert.match(await page.textContent(".tour p"), /(\d+) cells differ; number \1 is at/);
    const cells = await cellsShown(page, "#counterexample .wrong");
    assert.ok(cells.some(({ row, mark }) => mark && row > 100));

    await page.click("#counterexample .wrong .overview", { position: { x: 1, y: 1 } });
    assert.deepEqual(await captions(), Array(3).fill("Rows 1–15 of 200, columns 1–15 of 200"));
    await page.keyboard.press("ArrowRight");
    assert.equal((await captions())[0], "Rows 1–15 of 200, columns 6–20 of 200");
    assert.equal(await stepShown(page), 0);
  });
});

describe("the player", () => {
  check("obeys buttons, slider and arrow keys, and stops at the ends", "shark", async (page) => {
    const last = Number((await page.textContent("output")).match(/of (\d+)/)[1]);
    const moves = [
      [() => page.keyboard.press("ArrowLeft"), 0],
      [() => page.keyboard.press("ArrowRight"), 1],
      [() => click(page, "Next step"), 2],
      [() => page.getByRole("slider").fill("7"), 7],
      [() => page.getByRole("slider").press("ArrowRight"), 8],
      [() => click(page, "Previous step"), 7],
      [() => click(page, "Last step"), last],
      [() => page.keyboard.press("ArrowRight"), last],
      [() => click(page, "First step"), 0],
    ];
    for (const [move, step] of moves) {
      await move();
      assert.equal(await stepShown(page), step, String(move));
    }
  });

  const plays = async (page) => {
    await page.clock.install();
    await click(page, /^Play$/);
    await page.clock.runFor(600_000);
    assert.match(await page.textContent("output"), /^Step (\d+) of \1$/);
    assert.equal(await page.textContent(".play"), "Play");
  };
  check("plays to the end by itself", "shark-trace", plays, ownTab());

  check("shows a step's marks and table", "shark", async (page) => {
    await click(page, "Next step");
    const marks = (await cellsShown(page, "#trace")).map(({ mark }) => mark);
    assert.equal(marks.filter((mark) => mark === "key").length, 1);
    const blocks = await page.textContent("#trace tr:nth-child(2) td:nth-child(2)");
    assert.equal(marks.filter(Boolean).length, Number(blocks));
  });

  check("jumps to the step at which the mistake diverges", "shark", async (page) => {
    const step = Number((await page.textContent("#diagnosis .primary")).match(/\d+/)[0]);
    await click(page, "Show step");
    assert.equal(await stepShown(page), step);
    assert.match(await page.textContent(".story"), /leaves the right path/);
    const texts = async (selector) => (await cellsShown(page, selector)).map(({ text }) => text);
    assert.deepEqual(await texts("#trace"), await texts("#diagnosis .right"));
  });

  for (const name of ["arduino-max", "bomberman-max", "shark-max"]) {
    check(`${name} holds every layer of every frame`, `${name}-trace`, async (page) => {
      const decoded = await page.evaluate(`readPage().trace.frames.map((frame) =>
        [frame.cells, frame.marks.replaceAll("_", "0"), frame.badges].join(" "))`);
      const expected = lines(fixture(`${name}.layers`));
      assert.equal(decoded.length, expected.length);
      assert.equal(
        decoded.findIndex((frame, index) => frame !== expected[index]),
        -1,
      );
    });
  }

  check("follows the action on a large board, unless told where", "arduino-max", async (page) => {
    const showsPlayer = async () =>
      (await cellsShown(page, "#trace")).some(({ text }) => text === "I");
    await page.getByRole("slider").fill("250");
    assert.ok(await showsPlayer());
    await page.click("#trace .overview", { position: { x: 300, y: 10 } });
    await page.getByRole("slider").fill("253");
    assert.ok(!(await showsPlayer()));
    await click(page, "Follow the action");
    assert.ok(await showsPlayer());
  });
});

describe("copying", () => {
  check("gives the command, and all of a large input", "bomberman-max", async (page) => {
    await click(page, "Copy replay command");
    assert.match(await clipboard(page), /^refute replay refute-out\/16919-\w+$/);
    await click(page, "Copy input");
    assert.equal(await clipboard(page), fixture("bomberman-max.input"));
  });

  check("gives the exact input, even without the clipboard API", "markup", async (page) => {
    await page.evaluate(() => (navigator.clipboard.writeText = undefined));
    await click(page, "Copy input");
    assert.equal(await clipboard(page), fixture("markup.input"));
  });
});

describe("a program's bytes", () => {
  check("stay text", "markup", async (page) => {
    const text = String.raw`</script><!--<h6 id=made>&amp;\x1b\xff\x00`;
    assert.equal(await page.textContent("header strong"), text);
    assert.equal(await page.textContent(".wrong pre"), text);
    assert.equal(await page.title(), `Runtime error: ${text} on ${text}`);
    assert.equal(await page.locator("#made").count(), 0);
  });

  check("stay text in a dialogue, which stands for both outputs", "dialogue", async (page) => {
    assert.match(await page.textContent("main"), /> <\/script><!--<h6 id=made>/);
    assert.equal(await page.locator("#made, .wrong, .right").count(), 0);
  });

  check("could not run as a script", "markup", async (page, complaints) => {
    await page.evaluate(() => {
      const script = document.createElement("script");
      script.textContent = "document.title = 'ran'";
      document.body.append(script);
    });
    assert.notEqual(await page.title(), "ran");
    assert.match(complaints.splice(0).join(), /Content Security Policy/);
  });
});

describe("colours", () => {
  /** The lowest WCAG contrast of a text against the nearest plain background behind it. */
  function lowestContrast() {
    const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
    const luminance = (bytes) => {
      const [red, green, blue] = bytes.map((byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4);
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const background = (item) => {
      const { backgroundColor, boxShadow } = getComputedStyle(item);
      const plain = backgroundColor.startsWith("rgba")
        ? background(item.parentElement)
        : channels(backgroundColor);
      // A shadow that lets light through is the veil over a cell that does not matter.
      const veil = boxShadow.startsWith("rgba") ? channels(boxShadow) : [0, 0, 0, 0];
      return plain.map((byte, index) => byte + (veil[index] - byte) * veil[3]);
    };
    const items = document.querySelectorAll("h1, p, dt, dd, mark, button, output, .cell, .ruler");
    const ratios = [...items].map(
      (item) => luminance(channels(getComputedStyle(item).color)) / luminance(background(item)),
    );
    return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
  }

  for (const screen of ["desktop", "dark"]) {
    const readable = async (page) => {
      const contrast = await page.evaluate(lowestContrast);
      assert.ok(contrast >= 4.5, `the contrast is ${contrast}`);
    };
    check(`are readable on the ${screen} screen`, "shark-max", readable, screens[screen]);
  }

  const repaints = async (page) => {
    const picture = () => document.querySelector("canvas").toDataURL();
    await page.locator("canvas").first().screenshot();
    const light = await page.evaluate(picture);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator("canvas").first().screenshot();
    assert.ok((await page.evaluate(picture)) !== light);
  };
  check("of an overview follow the colour scheme", "bomberman-line", repaints, ownTab());
});

describe("a fix", () => {
  check("stands in the source, with the suspects and the lines that ran", "tree", async (page) => {
    const texts = (kind) => page.locator(`#repair .${kind} .text`).allTextContents();
    assert.deepEqual(await texts("removed"), ["for _ in range(n - 2):"]);
    assert.deepEqual(await texts("added"), ["for _ in range(n - 1):"]);
    assert.match((await texts("suspect")).join(), /total \+= .*fixes 2 of 3/);
    assert.equal((await texts("run")).length, 6);
  });

  check("has a player for the program and its variables", "tree", async (page) => {
    await page.keyboard.press("ArrowRight");
    await click(page, "Next step");
    assert.equal(await page.textContent("#steps .current .number"), "3");
    assert.deepEqual(await page.locator("#steps td").allTextContents(), ["n", "4", "total", "0"]);
  });
});

describe("a drawing", () => {
  for (const [name, selector, count] of [
    ["tree", "circle", 4],
    ["graph", "circle", 5],
    ["ranges", ".range", 3],
    ["grid", "rect", 6],
  ]) {
    check(`of the ${name} has each part in a place of its own`, name, async (page) => {
      const places = await page
        .locator(`.drawing ${selector}`)
        .evaluateAll((parts) => parts.map((part) => JSON.stringify(part.getBoundingClientRect())));
      assert.equal(new Set(places).size, count);
    });
  }
});
