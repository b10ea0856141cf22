/** The GM can overrule everything, and Wait Actions interrupt a move. */

import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("the GM has the last word", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "The Drowned Temple");
  const ann = await Seat.join(browser, gm, "<img src=x onerror=alert(1)>", "Thaleia", PHONE);
  await gm.drag("Thaleia", 5, 4);
  await gm.add("Centaur", [[13, 4]]);
  await gm.add("Harpy", [[6, 3]]);
  await gm.startFight("Thaleia", "Centaur", "Harpy");

  await test.step("a refusal offers the GM, who allows it once", async () => {
    await expect(ann.decision).toContainText("Thaleia's turn");
    await ann.tile("Move").click();
    await ann.shoot("reach");
    await ann.click("Back");
    await ann.tile("Dory").click();
    await ann.token("Centaur").dispatchEvent("click");
    await expect(ann.decision).toContainText("Centaur is 40 ft away, and this reaches 10 ft.");
    await ann.click("+ Modifier");
    await ann.set("Amount of the modifier", -2);
    await ann.page.getByLabel("Name of the modifier").fill("a long lunge");
    await ann.click("Add");
    await expect(ann.decision).toContainText("3DT4");
    await ann.shoot("refused");
    await ann.click("Ask the GM");
    await expect(ann.decision).toContainText("Waiting for the GM");
    await expect(gm.decision).toContainText("<img src=x onerror=alert(1)> asks you to allow Thaleia: Dory, at Centaur");
    await gm.shoot("appeal");
    await gm.confirm.click();
    await expect(ann.log).toContainText("The GM allows it this once");
  });

  await test.step("the GM unticks a modifier on the centaur's parry", async () => {
    await gm.tile("Parry").click();
    await gm.click("Free, half skill");
    await gm.decision.getByLabel("no Action").uncheck();
    await gm.shoot("gm-modifiers");
    await gm.confirm.click();
    await expect(gm.log).toContainText("(no Action left out)");
    await expect(ann.log).toContainText("Combat 3 + Polearms 3 − 2 a long lunge");
    await expect(ann.log).not.toContainText("no Action");
  });

  await test.step("the GM edits, damages, afflicts and hides", async () => {
    await gm.click("Sheet");
    await gm.click("Harpy's sheet");
    await gm.click("Hide");
    await expect(ann.token("Harpy")).toHaveCount(0);
    await expect(ann.page.getByRole("list", { name: "Turn order" }).getByRole("button")).toHaveCount(2);
    await gm.click("Reveal");
    await expect(ann.token("Harpy")).toHaveCount(1);

    await gm.click("Thaleia's sheet");
    await gm.set("Resilience", 3);
    await expect(ann.page.getByTestId("hud")).toContainText("11 of 11");
    await gm.set("Damage", 4);
    await gm.click("Deal damage");
    await gm.page.getByLabel("Condition", { exact: true }).selectOption("Broken limb");
    await gm.page.getByLabel("Where").selectOption("left leg");
    await gm.click("Apply");
    await expect(ann.page.getByTestId("hud")).toContainText("7 of 11");
    await expect(ann.page.getByTestId("hud")).toContainText("Left leg broken");
    await gm.page.getByText("Modifiers, gear").click();
    await gm.shoot("gm-sheet");
    await gm.click("Settings");
    await gm.shoot("settings");
    await gm.click("Done");
  });

  await test.step("a held Action interrupts a move, and the GM answers for its player", async () => {
    await ann.click("End turn");
    await gm.page.getByTitle("Add to the map").click();
    await gm.shoot("cast");
    await gm.click("Close");
    // The centaur's wound was left to the dice, so the harpy is the one who can be counted on to walk.
    await gm.click("Harpy's sheet");
    await gm.set("Wait left", 1);
    await gm.page.getByText("Modifiers, gear").click();
    await gm.click("More");
    await gm.tile("Move").click();
    await gm.clickSquare(9, 3);
    await expect(ann.decision).toContainText("Harpy is on the move");
    await ann.shoot("interrupt");
    await gm.click("Answer for them");
    await gm.tile("Dory").click();
    await gm.confirm.click();
    await expect(ann.log).toContainText("Thaleia attacks Harpy dory, Wait Action");
    await expect(ann.decision).toContainText("Waiting for Harpy to choose a defence");
    await gm.click("Cancel it");
    await expect(ann.log).toContainText("The GM cancels it.");
  });

  await test.step("a skill rolls from the sheet, and dice from the chat", async () => {
    await ann.click("Sheet");
    await ann.click("Roll Balance");
    await ann.set("Difficulty", 2);
    await expect(ann.decision).toContainText("1DT6 · 8% for 2 or more");
    await ann.shoot("check");
    await ann.confirm.click();
    await ann.click("Log");
    await ann.say("/roll 2d1 + 3 # luck");
    await expect(gm.log).toContainText("Thaleia rolls Balance difficulty 2");
    await expect(gm.log).toContainText("<img src=x onerror=alert(1)> rolls 2d1 + 3 11 5 luck");
    await expect(gm.log.locator("img")).toHaveCount(0);
  });

  expect([...gm.errors, ...ann.errors]).toEqual([]);
});
