/** A GM imports a map and walls it, and a player sees only what their hero can. */

import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

/** A cropped export, 16 by 10, that is split down the middle by a wall with a door in it. */
async function crypt(page) {
  const image = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 800, height: 500 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "#b08850" }).fillRect(0, 0, 800, 500);
    return canvas.toDataURL().split(",")[1];
  });
  const line = (...points) => points.map(([x, y]) => ({ x: x + 20, y: y + 30 }));
  const map = {
    format: 0.3,
    resolution: { map_origin: { x: 20, y: 30 }, map_size: { x: 16, y: 10 }, pixels_per_grid: 50 },
    line_of_sight: [line([8, 0], [8, 4]), line([8, 5], [8, 10])],
    portals: [{ position: line([8, 4.5])[0], bounds: line([8, 4], [8, 5]), closed: true }],
    lights: [],
    image,
  };
  const text = `\uFEFF${JSON.stringify(map, null, 1).replaceAll("\n", "\r\n")}`;
  return {
    name: "Crypt <img src=x onerror=alert(1)>.dd2vtt",
    mimeType: "application/octet-stream",
    buffer: Buffer.from(text),
  };
}

test("walls and doors decide what a player sees", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "The Drowned Temple");
  const ann = await Seat.join(browser, gm, "Ann", "Thaleia", PHONE);

  await test.step("half a file is refused, and a whole one is prepared unseen", async () => {
    const file = await crypt(gm.page);
    await gm.importMap({ ...file, buffer: file.buffer.subarray(0, 400) });
    await expect(gm.page.getByRole("alert")).toBeVisible();
    await gm.shoot("import-refused");
    await gm.importMap(file);
    await expect(gm.decision).toContainText("Imported. Only you see it so far");
    await gm.shoot("imported");
    await gm.click("Done");
    await gm.add("Cyclops", [[12, 4]]);
    expect(ann.received).not.toContain("Crypt");
    await gm.bringEveryone("Crypt");
    await expect(gm.page.getByTitle("Your campaigns")).toContainText("Crypt <img src=x onerror=alert(1)>");
    await gm.drag("Thaleia", 7, 4);
    await ann.expectAt("Thaleia", 7, 4);
  });

  await test.step("opening the door shows what is behind it", async () => {
    await ann.shoot("door-shut");
    expect(ann.received).not.toContain("Cyclops");
    await ann.click("Open the door");
    await expect(ann.token("Cyclops")).toBeAttached();
    await ann.shoot("door-open");
  });

  await test.step("a new wall hides it again, until it is undone", async () => {
    await gm.draw("Walls", "Wall", [10, 2], [10, 7]);
    await expect(ann.token("Cyclops")).toHaveCount(0);
    await gm.shoot("walls");
    await ann.shoot("walled");
    await gm.click("Undo");
    await expect(ann.token("Cyclops")).toBeAttached();
  });

  await test.step("a template says whom it catches", async () => {
    await gm.draw("Template", "Circle", [12, 4], [14, 4]);
    await expect(gm.page.getByRole("region", { name: "Map" })).toContainText("Catches Cyclops");
    await gm.shoot("template");
  });

  await test.step("in the dark, only what is lit is seen", async () => {
    await gm.click("Scene");
    await gm.page.getByRole("dialog").getByText("Dark", { exact: true }).click();
    await gm.shoot("scene-settings");
    await gm.click("Done");
    await expect(ann.token("Cyclops")).toHaveCount(0);
    await gm.draw("Light", "Light", [11, 5], [14, 5]);
    await expect(ann.token("Cyclops")).toBeAttached();
    await gm.shoot("light");
    await ann.shoot("light");
  });

  expect([...gm.errors, ...ann.errors]).toEqual([]);
});
