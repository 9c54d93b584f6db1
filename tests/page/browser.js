// Opens the fixture's pages in the Chromium on PATH, or the one that CHROMIUM names.
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const folder = resolve(process.env.PAGES ?? "build/release/pages");

export const screens = {
  desktop: { viewport: { width: 1200, height: 800 } },
  dark: { viewport: { width: 1200, height: 800 }, colorScheme: "dark" },
  phone: {
    viewport: { width: 360, height: 740 },
    deviceScaleFactor: 2,
    isMobile: true,
    hasTouch: true,
  },
};

function launchOptions(...moreArgs) {
  const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
  return {
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-gpu", "--disable-quic", "--disable-sync", ...moreArgs],
  };
}

export const launch = () => chromium.launch(launchOptions());

export function launchWithExtension(profile, extension) {
  return chromium.launchPersistentContext(profile, {
    ...launchOptions(`--load-extension=${extension}`),
    ignoreDefaultArgs: ["--disable-extensions"],
  });
}

export function fixture(name) {
  return readFileSync(join(folder, name), "utf8");
}

/** An offline tab. Its `complaints` grow with errors and with requests for anything but a page. */
export async function newTab(browser, screen) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ ...screen, offline: true, permissions });
  const complaints = [];
  page.setDefaultTimeout(20_000);
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
  const open = (name) => page.goto(pathToFileURL(join(folder, `${name}.html`)).href);
  return { page, complaints, open };
}
