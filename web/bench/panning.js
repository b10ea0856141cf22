/** Pans a table in Chromium and reports the script time of a frame, for `scripts/bench --dungeon`. */

import { chromium } from "@playwright/test";

const FRAMES = 100;
const [url, who] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--no-proxy-server"],
});
const page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
await page.context().addCookies([{ name: "astragal", value: process.env.TOKEN, url: new URL(url).origin }]);
await page.goto(url);
await page.getByRole("button", { name: "Show the whole map" }).click();
await page.waitForTimeout(3000);

const session = await page.context().newCDPSession(page);
await session.send("Performance.enable", { timeDomain: "threadTicks" });
async function scriptSeconds() {
  const { metrics } = await session.send("Performance.getMetrics");
  return metrics.find(({ name }) => name === "ScriptDuration").value;
}

await page.mouse.move(130, 400);
await page.mouse.down();
const before = await scriptSeconds();
for (let frame = 0; frame < FRAMES; frame++) {
  await page.mouse.move(140 + frame * 2, 400 + frame);
  await page.evaluate(() => new Promise(requestAnimationFrame));
}
const each = (((await scriptSeconds()) - before) * 1000) / FRAMES;
process.stdout.write(`  script a frame      ${each.toFixed(2)}ms for ${who}\n`);
await browser.close();
