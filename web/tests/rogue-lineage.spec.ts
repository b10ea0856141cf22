/** Another game, through the same screens. */

import { expect } from "@playwright/test";
import { Seat } from "./seat.ts";
import { test } from "./server.ts";

test("two players settle an attack by sealed bids", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Rogue Lineage", "Gaia");
  const ann = await Seat.join(browser, gm, "Ann", "Maren Voss");
  const bob = await Seat.join(browser, gm, "Bob", "Osric Thane");
  await gm.drag("Maren Voss", 8, 2);
  await gm.drag("Osric Thane", 9, 2);
  await gm.startFight("Maren Voss");

  await expect(ann.decision).toContainText("Maren Voss's turn");
  await ann.tile("Steel Broadsword").click();
  await ann.clickToken("Osric Thane");
  await ann.confirm.click();
  await ann.set("Swords points", 7);
  await ann.shoot("bid");
  await ann.confirm.click();
  await expect(ann.decision).toContainText("Waiting for Osric Thane to react");

  await bob.set("Agility points", 3);
  await bob.shoot("dodge");
  await bob.confirm.click();
  await ann.set("Strength points", 6);
  await ann.confirm.click();

  // 6 Strength, less 1 for steel, less 1 for the Brawler's Outfit.
  await expect(bob.log).toContainText("Osric Thane takes 4 damage");
  await expect(ann.log).toContainText("7 Swords points");
  await expect(bob.log).toContainText("3 Agility points");
  await expect(gm.log).toContainText(/7 Swords points.*3 Agility points/);
  expect(bob.received).not.toContain("Swords points");
  expect(ann.received).not.toContain("Agility points");
  await bob.click("Sheet");
  await bob.shoot("rogue-sheet");
  await gm.shoot("rogue-gm");
  expect([gm, ann, bob].flatMap((seat) => seat.errors)).toEqual([]);
});
