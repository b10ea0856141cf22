/** A GM with no picture sketches a dungeon, and the table uses the tools on it. */

import { expect } from "@playwright/test";
import { DESKTOP, Seat } from "./seat.ts";
import { test } from "./server.ts";

const HOSTILE = "<img src=x onerror=alert(1)>";

test("a sketched dungeon and the tools", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "The Drowned Temple");
  const ann = await Seat.join(browser, gm, "Ann", "Thaleia");
  const map = (seat) => seat.page.getByRole("region", { name: "Map" });

  await test.step("rooms wall themselves", async () => {
    await gm.click("Scenes");
    await gm.click("Blank, to sketch on");
    await expect(map(gm)).toHaveCSS("width", `${30 * 64}px`);
    await gm.draw("Rooms", "Room", [2, 4], [10, 12]);
    await gm.draw("Rooms", "Round room", [21, 8.5], [26, 8.5]);
    await gm.draw("Rooms", "Corridor", [9, 8.5], [18, 8.5]);
    await gm.draw("Walls", "Door", [13, 8], [13, 9]);
    await gm.add("Average", [[21, 8]]);
    await gm.bringEveryone("A new scene");
    await gm.drag("Thaleia", 2, 5);
    await ann.expectAt("Thaleia", 2, 5);
    await expect(ann.token("Stranger")).toHaveCount(0);
    await ann.page.keyboard.press("ArrowRight");
    await gm.expectAt("Thaleia", 3, 5);
    await ann.drag("Thaleia", 12, 2);
    await expect(ann.page.getByRole("alert")).toBeVisible();
    await ann.shoot("sketch");
    await ann.drag("Thaleia", 9, 8);
    await gm.expectAt("Thaleia", 9, 8);
    await gm.click("Open the door");
    await expect(ann.token("Stranger")).toBeAttached();
  });

  await test.step("the ruler, a pin and a ping", async () => {
    await ann.click("Ruler");
    await ann.clickSquare(3, 5);
    await ann.clickSquare(7, 5);
    await ann.page.mouse.move(...(await ann.square(7, 8)));
    await expect(map(ann)).toContainText("35 ft");
    await expect(map(gm)).toContainText("Ann measures");
    await ann.shoot("ruler");
    await gm.click("Pin");
    await gm.clickSquare(8, 8);
    await expect(gm.page.getByLabel("Note")).toBeFocused();
    await gm.page.keyboard.type(HOSTILE);
    await gm.page.keyboard.press("Tab");
    await gm.page.getByLabel("Leads to").selectOption("Leads to The first map");
    await ann.click("Ping");
    await expect(map(gm)).not.toContainText("Ann measures");
    await ann.clickSquare(5, 5);
    await expect(map(gm).getByRole("status")).toHaveText("Ann");
    await gm.draw("Prop", undefined, [3, 9], [5, 11]);
    await gm.shoot("prop");
  });

  await test.step("painted fog hides a token, also from the GM who looks as Ann", async () => {
    const asAnn = new Seat(await gm.page.context().newPage());
    await gm.click("Scenes");
    const link = await gm.page.getByRole("link", { name: "Ann" }).getAttribute("href");
    await gm.click("Close");
    await asAnn.page.setViewportSize(DESKTOP.viewport);
    await asAnn.page.goto(gm.page.url() + link);
    await expect(asAnn.token("Stranger")).toBeAttached();
    await gm.draw("Fog", "Cover", [17, 3], [28, 14]);
    for (const seat of [ann, asAnn]) await expect(seat.token("Stranger")).toHaveCount(0);
    await asAnn.shoot("as-player");
    await asAnn.page.close();
    await gm.shoot("fog");
  });

  await test.step("stairs carry a hero to another scene, which has hexes", async () => {
    await ann.click("Select");
    await ann.click("Stairs");
    await expect(ann.decision).toContainText(HOSTILE);
    await ann.click("Take Thaleia there");
    await expect(map(ann)).toHaveCSS("width", `${16 * 64}px`);
    await gm.click("Scenes");
    await gm.page.getByRole("group", { name: "The first map" }).getByRole("button", { name: "Look" }).click();
    await gm.click("Scene");
    await gm.click("Hex rows");
    await gm.click("Done");
    const before = await ann.token("Thaleia").getAttribute("style");
    await ann.page.keyboard.press("ArrowDown");
    await expect(ann.token("Thaleia")).not.toHaveAttribute("style", before);
    await ann.page.keyboard.press("ArrowUp");
    await expect(ann.token("Thaleia")).toHaveAttribute("style", before);
    await ann.tile("Move").click();
    await ann.shoot("hexes");
  });

  await test.step("the dice tray draws the odds, and the up arrow recalls a roll", async () => {
    await ann.click("Dice tray");
    await ann.click("d6");
    await ann.click("d6");
    await expect(ann.page.getByText(/^7(\.0+)? on average/)).toBeVisible();
    await ann.click("Roll it");
    await expect(gm.log).toContainText("Ann rolls 2d6");
    await ann.page.getByLabel("Chat").press("ArrowUp");
    await expect(ann.page.getByLabel("Chat")).toHaveValue("/roll 2d6");
  });

  expect([...gm.errors, ...ann.errors]).toEqual([]);
});
