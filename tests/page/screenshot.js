// node tests/page/screenshot.js NAME[:SCREEN[:FRAME]]...
// Saves NAME-SCREEN.png beside the fixture's pages.
import { join } from "node:path";
import { folder, launch, newTab, screens } from "./browser.js";

const browser = await launch();
try {
  for (const argument of process.argv.slice(2)) {
    const [name, screen = "desktop", frame] = argument.split(":");
    const { page, complaints, open } = await newTab(browser, screens[screen]);
    await open(name);
    if (frame) {
      await page.getByRole("slider").fill(frame);
      await page.getByRole("slider").blur();
    }
    const path = join(folder, `${name}-${screen}.png`);
    await page.screenshot({ path, fullPage: true });
    console.log(path, ...complaints);
    await page.close();
  }
} finally {
  await browser.close();
}
