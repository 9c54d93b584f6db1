// The userscript in a real browser, on a page that this file serves, with a real `refute listen`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, it } from "node:test";
import { launchWithExtension } from "./browser.js";

const scratch = mkdtempSync(join(tmpdir(), "refute-userscript-"));
const inbox = join(scratch, "inbox");
const statement = readFileSync("tests/statement/pages/candles.html", "utf8").replace(
  "<section>",
  '<form><input name="csrf_token" value="a secret"></form><section>',
);
const site = createServer((request, response) => {
  response.setHeader("Content-Type", "text/html");
  response.end(request.url === "/login" ? "<p>Log in</p>" : statement);
});
let listener;
let listenerUrl;
let browser;

/** As a userscript manager does, it runs the script in the page and its requests outside. */
function writeManager(userscript) {
  const files = {
    "manifest.json": JSON.stringify({
      manifest_version: 3,
      name: "Manager",
      version: "1",
      host_permissions: ["http://127.0.0.1/*"],
      background: { service_worker: "worker.js" },
      content_scripts: [{ matches: ["http://127.0.0.1/*"], js: ["api.js", "userscript.js"] }],
    }),
    "api.js": `const GM_xmlhttpRequest = ({ onload, onerror, ...request }) =>
      chrome.runtime.sendMessage(request, (reply) => (reply ? onload(reply) : onerror()));`,
    "worker.js": `chrome.runtime.onMessage.addListener(({ url, method, headers, data }, _, reply) => {
      fetch(url, { method, headers, body: data })
        .then(async (got) => reply({ status: got.status, responseText: await got.text() }))
        .catch(() => reply(null));
      return true;
    });`,
    "userscript.js": userscript,
  };
  const folder = join(scratch, "manager");
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

async function open(path) {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${site.address().port}${path}`);
  await page.getByRole("button", { name: "Send to refute" }).waitFor();
  return page;
}

async function send(page, reply) {
  await page.getByRole("button").click();
  await page.getByRole("button", { name: reply }).waitFor();
}

before(async () => {
  await once(site.listen(0, "127.0.0.1"), "listening");
  listener = spawn("build/release/bin/refute", ["listen", inbox, "--port", "0"]);
  const [greeting] = await once(listener.stderr, "data");
  listenerUrl = `http://${greeting.toString().match(/127\.0\.0\.1:\d+/)[0]}/`;
  const userscript = await (await fetch(`${listenerUrl}refute.user.js`)).text();
  browser = await launchWithExtension(join(scratch, "profile"), writeManager(userscript));
});

after(async () => {
  listener.kill();
  site.close();
  await browser.close();
  rmSync(scratch, { recursive: true });
});

it("lets no page write a file, by a request of its own or by a faked click", async () => {
  const page = await open("/b");
  await page.evaluate(async (url) => {
    document.querySelector("button").click();
    const body = JSON.stringify({ html: document.documentElement.outerHTML });
    const headers = { "Content-Type": "application/json" };
    await Promise.allSettled([
      fetch(url, { method: "POST", body, headers }),
      fetch(url, { method: "POST", body, headers, mode: "no-cors" }),
    ]);
  }, listenerUrl);
  await send(await open("/login"), /Refused.*no statement/);
  assert.equal(await page.textContent("button"), "Send to refute");
  assert.deepEqual(readdirSync(inbox), []);
});

it("turns a click into a problem's directory, without the page's forms", async () => {
  await send(await open("/b"), "Sent to refute");
  const saved = (name) => readFileSync(join(inbox, "B-Candles", name), "utf8");
  assert.match(saved("input.format"), /^1 <= N <= 2\*10\^5$/m);
  assert.match(saved("metadata.yaml"), /timeLimitMs: 3000/);
  assert.equal(saved("sample_1.in"), "3\n4 1 2\n");
  assert.doesNotMatch(saved("statement.html"), /a secret/);
});

it("says so when refute is not listening", async () => {
  listener.kill();
  await once(listener, "exit");
  await send(await open("/b"), /Run `refute listen`/);
});
