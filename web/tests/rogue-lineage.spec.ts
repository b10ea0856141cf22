/** Rogue Lineage, through the same screens. */

import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("two players duel by sealed bids, and a spell backfires", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Rogue Lineage", "Gaia");
  const ann = await Seat.join(browser, gm, "Ann", "Maren Voss");
  const bob = await Seat.join(browser, gm, "Bob", "Ilse Carrow", PHONE);
  await gm.drag("Maren Voss", 8, 2);
  await gm.drag("Ilse Carrow", 9, 2);
  await gm.startFight("Maren Voss");

  await expect(ann.decision).toContainText("Maren Voss's turn");
  await ann.shoot("rogue-turn");
  await ann.tile("Steel Broadsword").click();
  await ann.clickToken("Ilse Carrow");
  await ann.confirm.click();
  await ann.set("Swords points", 7);
  await ann.shoot("bid");
  await ann.confirm.click();
  await expect(ann.decision).toContainText("Waiting for Ilse Carrow to react");
  await expect(gm.log).not.toContainText("7 Swords points");

  await bob.set("Agility points", 3);
  await bob.shoot("dodge");
  await bob.confirm.click();
  await expect(ann.tile("Action Surge")).toBeVisible();
  await ann.shoot("card-offered");
  await ann.tile("Nothing more").click();
  await ann.confirm.click();
  await ann.set("Strength points", 3);
  await ann.confirm.click();
  // 3 Strength, less 1 for steel.
  await expect(ann.log).toContainText("Ilse Carrow takes 2 damage");
  await ann.click("End turn");

  // Scholar's Boon and Wise Casting take 2 off 1d4, so a bid of 0 backfires half the time.
  await expect(async () => {
    await bob.tile("Charge mana").click();
    await bob.click("Spells");
    await bob.shoot("rogue-spells");
    await bob.tile("Snap Velo").click();
    await bob.set("Spellcasting points", 0);
    await bob.shoot("cast-bid");
    await bob.confirm.click();
    await bob.click("End turn");
    await ann.click("End turn");
    await expect(ann.log).toContainText("Snap Velo backfires", { timeout: 500 });
  }).toPass({ timeout: 150_000, intervals: [0] });

  await expect(ann.log).toContainText("7 Swords points");
  await expect(gm.log).toContainText(/7 Swords points.*3 Agility points.*Difficulty/);
  for (const secret of ["Swords points", "Difficulty"]) expect(bob.received).not.toContain(secret);
  for (const secret of ["3 Agility points", "Spellcasting points", "Difficulty"])
    expect(ann.received).not.toContain(secret);
  await ann.shoot("backfire");
  await gm.shoot("rogue-gm");
  expect([gm, ann, bob].flatMap((seat) => seat.errors)).toEqual([]);
});

test("a player builds a caster, takes a card from the tree and raises pillars", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Rogue Lineage", "Gaia");
  const ann = await Seat.open(browser, gm.invite, { viewport: { width: 1440, height: 860 } });
  await ann.page.getByLabel("Your name").fill("Ann");
  await ann.click("Join");
  await ann.click("Build your own");
  const builder = ann.page.getByRole("dialog");
  await builder.getByLabel("Castellan", { exact: true }).check();
  await ann.shoot("rogue-builder");
  await ann.click("Spells");
  await builder.getByLabel("Viribus", { exact: true }).check();
  await expect(builder.getByRole("alert")).toContainText("Spells need a Tome");
  await ann.click("Gear");
  await ann.click("More Tome");
  await ann.click("Finish");
  await builder.getByLabel("Name").fill("Odile");
  await ann.shoot("rogue-review");
  await ann.confirm.click();

  await ann.click("Sheet");
  await ann.click("Cards: what can be learnt");
  await ann.page.getByRole("button", { name: "Scholar's Boon Within reach" }).click();
  await ann.shoot("tree");
  await ann.click("Take it");
  await expect(gm.log).toContainText("Odile gains Scholar's Boon");

  await ann.page.getByText("Without asking").click();
  await ann.page.getByLabel("Bid what is sure to cast the spell").selectOption("Always");
  await ann.page.getByLabel("Bid to hit", { exact: true }).selectOption("Always");
  await ann.set("Bid to hit: standing bid", 9);
  await ann.shoot("rogue-sheet");
  await gm.drag("Odile", 5, 3);
  await gm.add("Footpad", [[7, 3]]);
  await gm.click("Settings");
  await gm.page.getByLabel("NPCs bid, defend").check();
  await gm.click("Done");

  await ann.tile("Charge mana").click();
  await ann.click("Spells");
  await ann.tile("Viribus").click();
  for (const square of [
    [7, 3],
    [7, 2],
    [8, 4],
  ])
    await ann.clickSquare(...square);
  await ann.shoot("pillars-aimed");
  await ann.confirm.click();
  // The footpad has 10 Agility, so the automatic bidder dodges with 6 at most.
  await expect(gm.log).toContainText("Footpad takes 6 damage");
  await ann.shoot("pillars");
  expect([gm, ann].flatMap((seat) => seat.errors)).toEqual([]);
});
