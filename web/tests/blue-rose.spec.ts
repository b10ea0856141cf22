/** Blue Rose, through the same screens. */

import { expect } from "@playwright/test";
import { Seat } from "./seat.ts";
import { test } from "./server.ts";

test("an adept reads a mind through a shield, until she tires", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Blue Rose", "The Quiet Court");
  const ann = await Seat.join(browser, gm, "Ann", "Maelis Dorn");
  const bob = await Seat.join(browser, gm, "Bob", "Tamsin Rook");
  await gm.drag("Maelis Dorn", 6, 3);
  await gm.add("Spy", [[9, 3]]);
  // With Wisdom 9 against −5, taking 10 always beats the spy's shield and saves.
  await gm.click("Sheet");
  for (const [who, wisdom] of [
    ["Spy", -5],
    ["Maelis Dorn", 9],
  ]) {
    await gm.clickToken(who);
    await gm.set("Wisdom", wisdom);
  }
  await gm.click("Log");

  async function use(arcanum, taking) {
    await ann.click("Arcana");
    await ann.shoot("arcana");
    await ann.tile(arcanum).click();
    await ann.clickToken("Spy");
    await ann.page.getByLabel(taking).check();
    await ann.shoot("arcanum");
    await ann.confirm.click();
  }

  await use("Mind Touch", "Take 10");
  await expect(ann.decision).toContainText("A Psychic Shield is in your way");
  await ann.confirm.click();
  await expect(ann.log).toContainText("Maelis Dorn is in mental contact with Spy");
  await expect(gm.log).toContainText("Spy, Psychic Shield");

  // The second reading is fatiguing, and taking 20 puts its save out of reach.
  for (const [taking, thought] of [
    ["Take 10", "The letter is in my boot"],
    ["Take 20", "She knows"],
  ]) {
    await use("Mind Reading", taking);
    await gm.page.getByLabel("What they are thinking").fill(thought);
    await gm.shoot("thought");
    await gm.confirm.click();
    await expect(ann.log).toContainText(thought);
  }
  await expect(ann.page.getByTestId("hud")).toContainText("Winded");
  await ann.shoot("winded");
  await ann.click("Sheet");
  await ann.shoot("adept-sheet");
  expect(bob.received).not.toContain("my boot");
  expect([gm, ann, bob].flatMap((seat) => seat.errors)).toEqual([]);
});
