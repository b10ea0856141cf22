/** The same short evening in each game but Titans, which years.spec.ts has. */

import { expect } from "@playwright/test";
import { Seat } from "./seat.ts";
import { test } from "./server.ts";

const GAMES = [
  ["Rogue Lineage", "Maren Voss", "Footpad", "Experience and alignment", "Experience", "gains 7 experience"],
  ["Chronicles of Eaetheria", "Brannoch Hale", "Goblin", "Experience and gold", "Experience, each", "+7 experience"],
  ["Blue Rose", "Tamsin Rook", "Bandit", "Gain a level", undefined, "gains a level"],
  ["Freeform: any other game", "Knight", "Goblin", "Experience", "Experience, each", "gains 7 experience"],
];

for (const [game, hero, foe, award, amount, gain] of GAMES)
  test(`${game} has homebrew, trials, loot and rewards`, async ({ browser, server }) => {
    const gm = await Seat.host(browser, server, game, "An evening");
    const ann = await Seat.join(browser, gm, "Ann", hero);
    const { dialog } = gm;

    await gm.click("Homebrew");
    await dialog.getByLabel("Copy an entry").selectOption({ label: foe });
    await dialog.getByLabel("Name", { exact: true }).fill("Lurker");
    await gm.shoot(`game-${hero}-brew`);
    await gm.click("Save the entry");
    await expect(gm.row("Lurker")).toBeVisible();
    await gm.close();

    await gm.prepareEncounter("Ambush", "Lurker", 2);
    await dialog.getByLabel("How many fights").selectOption("100000");
    await gm.click("How deadly is this?");
    await expect(dialog).toContainText(`${hero} falls`);
    await gm.shoot(`game-${hero}-trial`);
    await gm.click("Cancel");
    await expect(dialog.getByRole("button", { name: "How deadly is this?" })).toBeVisible();
    await expect(dialog.getByRole("heading", { name: "Who wins" })).not.toContainText("100,000");
    await gm.shoot(`game-${hero}-cancelled`);
    await gm.close();
    await gm.click("Place Ambush");
    await expect(ann.token("Lurker 2")).toBeAttached();

    await gm.click("Loot");
    await dialog.getByLabel("The item's name").fill("Brass key");
    await gm.click("Make it");
    await gm.click("+ chest");
    await dialog.getByLabel("Stock it with").selectOption({ label: "Brass key" });
    await gm.set("Coins", 9);
    await dialog.getByLabel("Open to the players").check();
    await gm.shoot(`game-${hero}-chest`);
    await gm.close();
    await ann.click("Loot");
    await ann.clickIn("Brass key", "Take");
    await ann.click("Take all");
    await expect(ann.log).toContainText(`${hero} takes 9`);
    await ann.close();

    await gm.run(award);
    if (amount) await gm.set(amount, 7);
    await gm.shoot(`game-${hero}-award`);
    await gm.confirm.click();
    if (!amount) await ann.confirm.click();
    await expect(ann.log).toContainText(gain);
    await ann.shoot(`game-${hero}-log`);
    await ann.click("Sheet");
    await expect(ann.page.locator(".sheet")).toContainText("Brass key");
    await ann.page.locator(".sheet").getByText("Brass key").first().scrollIntoViewIfNeeded();
    await ann.shoot(`game-${hero}-sheet`);
    expect([gm.errors, ann.errors]).toEqual([[], []]);
  });
