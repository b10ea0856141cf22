/** Chronicles of Eaetheria, through the same screens. */

import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("a player builds an elf outlander, and counters a spell that takes two rounds", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Chronicles of Eaetheria", "The Marches");
  const ann = await Seat.open(browser, gm.invite, { viewport: { width: 1440, height: 860 } });
  await ann.page.getByLabel("Your name").fill("Ann");
  await ann.click("Join");
  await ann.click("Build your own");
  const builder = ann.page.getByRole("dialog");
  await builder.getByLabel("Elf", { exact: true }).check();
  await ann.shoot("ea-race");
  await ann.click("Background");
  await builder.getByLabel("Outlander", { exact: true }).check();
  await ann.click("Abilities");
  for (const ability of ["Agility", "Agility", "Intelligence", "Intelligence", "Willpower", "Willpower", "Mana"])
    await ann.click(`More ${ability}`);
  // 10, less 2 for an elf and 1 for an outlander.
  await expect(builder).toContainText("× 7 · the next costs 28");
  await ann.shoot("ea-abilities");
  await ann.click("Skills");
  for (const skill of ["Abjuration", "Abjuration", "Arcana", "Archery"]) await ann.click(`More ${skill}`);
  await ann.click("Finish");
  await builder.getByLabel("Name").fill("Neriyan");
  await ann.shoot("ea-review");
  await ann.confirm.click();
  await expect(ann.log).toContainText("Starting gold");
  await ann.click("Sheet");
  await ann.shoot("ea-sheet");

  await gm.drag("Neriyan", 5, 3);
  await gm.add("Hedge Witch", [[9, 3]]);
  await gm.startFight("Hedge Witch");
  // With 6 mana a die needs only a 2, so the first round fails about one time in 400.
  await gm.click("Spells");
  await gm.tile("Acid Splash").click();
  await gm.clickToken("Neriyan");
  await gm.set("Rounds of casting", 2);
  await gm.set("Mana, for 1 less difficulty each", 6);
  await gm.shoot("ea-casting");
  await gm.confirm.click();
  await ann.tile("Let it be").click();
  await ann.confirm.click();
  await gm.click("End turn");
  await ann.click("End turn");
  await expect(ann.decision).toContainText("Hedge Witch is casting");
  await ann.set("Mana, for a success each", 7);
  await ann.shoot("ea-counter");
  await ann.confirm.click();
  await expect(ann.log).toContainText("Hedge Witch's spell is countered");
  await ann.shoot("ea-countered");
  expect([gm, ann].flatMap((seat) => seat.errors)).toEqual([]);
});

test("a player improvises a spell, the GM rules on it, and it is learnt", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Chronicles of Eaetheria", "The Marches");
  const bob = await Seat.join(browser, gm, "Bob", "Ione Vesper", PHONE);
  await gm.drag("Ione Vesper", 8, 3);
  await gm.run("Experience and gold");
  await gm.set("Experience, each", 10);
  await gm.confirm.click();

  await bob.click("Spells");
  await bob.tile("Improvise").click();
  await bob.clickToken("Ione Vesper");
  await bob.page.getByLabel("What you want it to do").fill("Skin of stone");
  await bob.set("Mana, for 1 less difficulty each", 6);
  await bob.shoot("ea-improvise");
  await bob.confirm.click();
  await gm.tile("Ward").click();
  await gm.shoot("ea-ruling");
  await gm.confirm.click();
  await bob.set("Effect", 30);
  await expect(bob.decision).toContainText("too many");
  await bob.set("Effect", 1);
  await bob.shoot("ea-divide");
  await bob.confirm.click();
  await expect(gm.log).toContainText("Skin of stone touches Ione Vesper");
  await bob.tile("Learn Skin of stone").click();
  await expect(gm.log).toContainText("Ione Vesper learns Skin of stone");
  expect([gm, bob].flatMap((seat) => seat.errors)).toEqual([]);
});
