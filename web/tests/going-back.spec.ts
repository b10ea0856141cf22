/** Undoing a move, taking back and replaying an action, and save points. */

import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("a move, a blow and a whole evening are taken back", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Freeform: any other game", "Tin Stars");
  const ann = await Seat.join(browser, gm, "Ann", "Knight", PHONE);
  await gm.drag("Knight", 6, 4);
  await gm.add("Ogre", [[7, 3]]);
  await gm.add("Goblin", [[7, 5]]);

  await test.step("a player undoes her move", async () => {
    await ann.expectAt("Knight", 6, 4);
    await ann.drag("Knight", 5, 4);
    await gm.expectAt("Knight", 5, 4);
    await ann.shoot("back-moved");
    await ann.click("Undo");
    await gm.expectAt("Knight", 6, 4);
  });

  await test.step("a moment is named", async () => {
    await gm.say("The door creaks");
    await expect(gm.log).toContainText("The door creaks");
    await gm.click("History");
    await gm.dialog.getByRole("button", { name: /The door creaks/ }).click();
    await gm.dialog.getByLabel("A name for this moment").fill("Before the ogre");
    await gm.click("Save point");
    await expect(gm.row("Before the ogre")).toBeVisible();
    await gm.shoot("back-save-point");
    await gm.close();
  });

  const standing = gm.log.locator("article.card:not(.undone)").last();
  await test.step("a blow is played again with a modifier, and at another target", async () => {
    await gm.startFight("Knight");
    await ann.tile("Strike").click();
    await ann.clickToken("Ogre");
    await ann.confirm.click();
    await expect(standing).toContainText("Knight rolls Strike");
    const die = await standing.locator(".roll > :nth-child(2)").first().innerText();
    await gm.click("Play again…");
    await gm.dialog.getByLabel("Amount of the modifier").fill("20");
    await gm.dialog.getByLabel("Name of the modifier").fill("High ground");
    await gm.shoot("back-replay");
    await gm.dialog.getByRole("button", { name: "Add" }).click();
    await expect(standing).toContainText("High ground");
    await expect(standing).toContainText("Knight succeeds against Ogre");
    await gm.shoot("back-modifier");

    await gm.click("Play again…");
    await gm.dialog.getByLabel("At another target").selectOption({ label: "Goblin" });
    await expect(standing).toContainText("Knight succeeds against Goblin");
    await expect(standing.locator(".roll > :nth-child(2)").first()).toHaveText(die);
    await gm.shoot("back-target");
  });

  await test.step("it is taken back", async () => {
    await gm.click("Take back");
    await ann.click("Log");
    await expect(ann.log).toContainText("The GM takes it back");
    await expect(ann.log.locator(".card").last()).toHaveClass(/undone/);
    await ann.shoot("back-taken");
  });

  await test.step("the game goes back to the save point, and returns", async () => {
    await gm.drag("Ogre", 9, 3);
    await ann.expectAt("Ogre", 9, 3);
    await gm.click("History");
    await gm.clickIn("Before the ogre", "Rewind to here");
    await ann.expectAt("Ogre", 7, 3);
    await expect(ann.decision).not.toContainText("Knight's turn");
    await gm.shoot("back-rewound");
    await gm.log.getByRole("button", { name: "Take it back" }).last().click();
    await ann.expectAt("Ogre", 9, 3);
    await expect(ann.decision).toContainText("Knight's turn");
    await gm.shoot("back-returned");
  });
  expect([gm.errors, ann.errors]).toEqual([[], []]);
});
