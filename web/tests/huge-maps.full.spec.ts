/** The largest maps show on a phone, whole and close up. */

import { crc32, deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

/** A PNG of one bit a pixel, all magenta. */
function plain(width, height) {
  const number = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (name, ...parts) => {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    return [number(body.length - 4), body, number(crc32(body))];
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    ...chunk("IHDR", number(width), number(height), Buffer.from([1, 3, 0, 0, 0])),
    ...chunk("PLTE", Buffer.from([255, 0, 255])),
    ...chunk("IDAT", deflateSync(Buffer.alloc((1 + width / 8) * height))),
    ...chunk("IEND"),
  ]);
}

/** How much of the screen is magenta, from 0 to 1. */
async function coverage({ page }) {
  return page.evaluate(
    async (bytes) => {
      const shot = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(shot.width, shot.height).getContext("2d");
      pen.drawImage(shot, 0, 0);
      const pixels = new Uint32Array(pen.getImageData(0, 0, shot.width, shot.height).data.buffer);
      return pixels.filter((pixel) => (pixel & 0xe0e0e0) === 0xe000e0).length / pixels.length;
    },
    [...(await page.screenshot())],
  );
}

test("16,000 pixels square, and 38,000 by 2,000", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "The Drowned Temple");
  const ann = await Seat.join(browser, gm, "Ann", "Thaleia", PHONE);
  // Shown whole, 366 of the phone's 390 by 800 pixels across, they cover 43% and 2.3% of it, less the grid's lines.
  for (const [width, height, whole] of [
    [16_000, 16_000, 0.3],
    [38_000, 2_000, 0.015],
  ]) {
    await gm.importMap({ name: `${width}.png`, mimeType: "image/png", buffer: plain(width, height) });
    await expect(gm.decision).toContainText("Imported", { timeout: 60_000 });
    await gm.click("Done");
    await gm.bringEveryone(String(width));
    await expect(ann.page.getByTitle("Your campaigns")).toContainText(String(width));
    await expect.poll(() => coverage(ann)).toBeGreaterThan(0.45);
    await ann.click("Show the whole map");
    await expect.poll(async () => Math.abs((await coverage(ann)) / whole - 1.2)).toBeLessThan(0.4);
    await ann.shoot(`huge-${width}`);
  }
  expect([...gm.errors, ...ann.errors]).toEqual([]);
});
