/** Merchants, bodies, the stash and rewards. */

import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("a party loots a body, shares a stash and goes shopping", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Chronicles of Eaetheria", "The Marches");
  const ann = await Seat.join(browser, gm, "Ann", "Brannoch Hale", PHONE);
  const purse = ann.page.getByTestId("purse");

  await test.step("a body is searched", async () => {
    await gm.add("Brigand", [[9, 3]]);
    await gm.clickToken("Brigand");
    await gm.click("Sheet");
    await gm.set("Damage", 30);
    await gm.click("Deal damage");
    await gm.click("Log");
    await ann.click("Log");
    await ann.click("Loot");
    await expect(ann.row("Short Sword")).toBeVisible();
    await ann.shoot("loot-body");
    await ann.clickIn("Short Sword", "Take");
    await ann.clickIn("Arrow", "Take all");
    await expect(gm.log).toContainText("Brannoch Hale takes 12 × Arrow from Brigand");
    await expect(ann.row("Arrow")).toHaveCount(0);
  });

  await test.step("a merchant sells, buys, and gives no credit", async () => {
    await gm.click("Loot");
    await expect(gm.dialog.getByRole("button", { name: "Make it" })).toBeVisible();
    await gm.click("+ merchant");
    for (const label of ["Hempen Rope", "Spyglass"]) {
      await gm.dialog.getByLabel("Stock it with").selectOption({ label });
      await expect(gm.row(label)).toBeVisible();
    }
    await gm.row("Hempen Rope").getByLabel("Price").fill("2.5");
    await gm.dialog.getByLabel("Open to the players").check();
    await gm.shoot("loot-merchant");
    await ann.click("A merchant");
    await ann.clickIn("Hempen Rope", "Buy for 2.5 gold");
    await expect(purse).toContainText("12.5 gold");
    await ann.row("Spyglass").getByRole("button").click();
    await expect(ann.page.getByRole("alert")).toContainText("Brannoch Hale has 12.5 gold");
    await ann.shoot("loot-merchant");
    await ann.dialog.getByLabel("Sell one").selectOption({ label: "Short Sword (1)" });
    await expect(purse).toContainText("17.5 gold");
  });

  await test.step("the stash is filled, and its coins are split", async () => {
    const bob = await Seat.join(browser, gm, "Bob", "Pim Tolliver");
    await gm.click("+ stash");
    await ann.click("The party's stash");
    await ann.dialog.getByLabel("Put one in").selectOption({ label: "Hempen Rope (1)" });
    await ann.dialog.getByLabel("How many gold").fill("5");
    await ann.click("Put gold in");
    await expect(purse).toContainText("12.5 gold");
    for (const seat of [gm, ann]) await seat.shoot("loot-stash");
    await bob.click("Loot");
    await bob.click("The party's stash");
    await bob.clickIn("Hempen Rope", "Take");
    await bob.click("Split");
    await expect(bob.page.getByTestId("purse")).toContainText("17.5 gold");
    await expect(purse).toContainText("15 gold");
    await bob.shoot("loot-split");
    await bob.page.close();
    await ann.close();
  });

  await test.step("an invented item keeps its secret until the GM tells it", async () => {
    await gm.dialog.getByRole("combobox", { name: /^For/ }).selectOption({ label: "Brannoch Hale" });
    await gm.dialog.getByLabel("The item's name").fill("Cold ring");
    await gm.dialog.getByLabel("What it does", { exact: true }).fill("It calls the drowned.");
    await gm.dialog.getByLabel("Hide what it does").check();
    await gm.click("Give it to Brannoch Hale");
    await ann.click("Sheet");
    await expect(ann.page.locator(".sheet")).toContainText("Cold ring");
    await ann.page.locator(".sheet").getByText("Cold ring").first().scrollIntoViewIfNeeded();
    await ann.shoot("loot-ring");
    await ann.click("Search");
    await ann.dialog.getByLabel("Search everything").fill("cold ring");
    await ann.dialog.getByRole("button", { name: /Cold ring/ }).click();
    const ring = ann.page.getByRole("dialog", { name: "Cold ring" });
    await expect(ring).toContainText("Nothing more is known");
    expect(ann.received).not.toContain("drowned");
    await ann.shoot("loot-ring-hidden");
    await gm.close();
    await gm.click("Homebrew");
    await gm.clickIn("Cold ring", "Edit");
    await gm.dialog.getByLabel("Secret").uncheck();
    await gm.shoot("loot-ring-told");
    await gm.click("Save the entry");
    await expect(ring).toContainText("It calls the drowned.");
  });
  expect([gm.errors, ann.errors]).toEqual([[], []]);
});
