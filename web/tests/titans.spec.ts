/** Titans beyond a plain fight: the builder, magic, Wait Actions, and the road. */

import { expect } from "@playwright/test";
import { DESKTOP, PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("a player builds a caster, who raises a Firewall and continues it", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "The Ash Road");
  const ann = await Seat.open(browser, gm.invite, DESKTOP);
  await ann.page.getByLabel("Your name").fill("Ann");
  await ann.click("Join");
  await ann.click("Build your own");
  const builder = ann.page.getByRole("dialog");
  const raise = async (label, times) => {
    for (let done = 0; done < times; done++) await ann.click(`More ${label}`);
  };
  await builder.getByLabel("Atlantean", { exact: true }).check();
  await builder.getByLabel("Native tongue").selectOption("language-atlantean");
  await ann.click("Next");
  await raise("Intelligence", 2);
  await raise("Focus", 2);
  await expect(builder.getByRole("status").first()).toContainText("Attribute points 10 of 10");
  await ann.click("Traits");
  await ann.shoot("builder-traits");
  await ann.click("Magic");
  await builder.getByLabel("Ichor", { exact: true }).selectOption("pyromanteia");
  await expect(builder.getByRole("alert")).toHaveText("A caster needs an expression.");
  await builder.getByLabel("Incantations").check();
  await raise("Pyromanteia", 3);
  await raise("Firewall", 2);
  // Ichor 10, the realm 3 + 6 + 9, and the spell 2 + 4.
  await expect(builder.getByRole("status").first()).toContainText("BDP 34 of 150");
  await ann.shoot("builder-magic");
  await ann.click("Shop");
  await raise("Staff", 1);
  await ann.click("Finish");
  await builder.getByLabel("Name").fill("Atreus");
  await expect(builder.getByTitle("Pyromanteia 3 + Firewall 2")).toContainText("3DT5");
  await ann.shoot("builder-finish");
  await ann.click("Make the hero");

  // The dice are real, so the GM makes a failure all but impossible.
  await gm.drag("Atreus", 3, 5);
  await gm.click("Sheet");
  for (const label of ["Intelligence", "Focus", "Firewall"]) await gm.set(label, 9);
  await gm.add("Centaur", [[10, 5]]);
  await gm.startFight("Atreus");
  await ann.click("Spells");
  await ann.shoot("spells");
  await ann.tile("Firewall").click();
  await ann.clickSquare(6, 5);
  await expect(ann.decision).toContainText("5DT11");
  await ann.shoot("aiming-firewall");
  await ann.confirm.click();
  await expect(ann.page.getByRole("img", { name: "Firewall" })).toBeAttached();
  await ann.click("End turn");
  await gm.click("End turn");
  await expect(ann.decision).toContainText("Continue Firewall, for 1 Action?");
  await ann.shoot("continuing");
  await ann.confirm.click();
  await expect(ann.log).toContainText("Atreus continues Firewall");
  await ann.tile("Let the spell go").click();
  await expect(ann.page.getByRole("img", { name: "Firewall" })).toHaveCount(0);

  // A spell at someone shows its odds, and what Favor would add.
  await gm.run("Award");
  await gm.page.getByLabel("Favor", { exact: true }).fill("1");
  await gm.confirm.click();
  await ann.click("Spells");
  await ann.tile("Fireball").click();
  await ann.page.getByLabel("Cast level").selectOption("2");
  await ann.clickToken("Centaur");
  await ann.click("Favor: +2 to the target");
  await expect(ann.decision).toContainText(/5DT5 · \d+% for 2 or more/);
  await ann.click("Back");

  await ann.click("Sheet");
  await ann.page
    .getByRole("button", { name: /^Staff/ })
    .last()
    .click();
  await ann.click("More");
  await ann.shoot("sheet-and-more");
  await ann.page.emulateMedia({ media: "print" });
  await expect(ann.decision).toBeHidden();
  await ann.shoot("printed");
  expect([...gm.errors, ...ann.errors]).toEqual([]);
});

test("a held arrow interrupts a charge", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "The Ford");
  const bob = await Seat.join(browser, gm, "Bob", "Lykon", PHONE);
  await gm.drag("Lykon", 2, 5);
  await gm.add("Bandit", [[8, 5]]);
  await gm.startFight("Lykon");
  await bob.tile("Load").click();
  await bob.click("End turn");
  await gm.decision.locator(".tiles button").filter({ hasText: "Charge with" }).click();
  await gm.clickToken("Lykon");
  await gm.confirm.click();
  await expect(bob.decision).toContainText("Bandit is on the move");
  await bob.tile("A step later").click();
  await bob.confirm.click();
  await expect(bob.decision).toContainText("25 ft from Lykon");
  await bob.shoot("held-arrow");
  await bob.confirm.click();
  await expect(gm.log).toContainText("Lykon shoots Bandit");
  await expect(gm.log).toContainText("warbow, Wait Action");
  expect([...gm.errors, ...bob.errors]).toEqual([]);
});

test("a party travels for a day on a hex map, and three weeks pass", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "The Long Way");
  const ann = await Seat.join(browser, gm, "Ann", "Thaleia");
  await gm.click("Scene");
  await gm.click("Hex rows");
  await gm.set("A square's length", 4);
  await gm.page.getByLabel("Unit").fill("mi");
  await gm.page.keyboard.press("Tab");
  await gm.click("Close");
  await gm.drag("Thaleia", 2, 4);
  await gm.page.getByRole("toolbar", { name: "Tools", exact: true }).getByLabel("Areas").click();
  await gm.click("Land, water or height");
  await gm.page.getByLabel("What is there").selectOption("woods");
  await gm.draw("Areas", "Land, water or height", [8, 1], [13, 7]);
  await gm.click("Done");

  await gm.run("Travel");
  await gm.page.getByLabel("The land, where none is painted").selectOption("road");
  await gm.clickToken("Thaleia");
  const [x, y] = await gm.middle(gm.token("Thaleia"));
  await gm.page.mouse.click(x + 450, y);
  await gm.shoot("journey-form");
  await gm.confirm.click();
  for (const shift of ["morning", "day", "evening", "night"]) {
    await expect(ann.decision).toContainText(`Day 1, ${shift}`);
    await ann.shoot(`task-${shift}`);
    await ann.confirm.click();
  }
  await expect(ann.page.getByTestId("time")).toHaveText("Day 2, morning, 06:00");
  await expect(ann.log.getByText("They cover 8 mi")).toHaveCount(2);

  await gm.run("Let time pass");
  await gm.page.getByLabel("How many").fill("3");
  await gm.page.getByLabel("Of what").selectOption("weeks");
  await gm.confirm.click();
  await expect(gm.page.getByLabel("What the table is told")).toHaveValue(/^Thaleia: /);
  await gm.shoot("summary");
  await gm.page.getByLabel("What the table is told").fill("The harvest comes in.");
  await gm.confirm.click();
  await expect(ann.log).toContainText("The harvest comes in.");
  await expect(ann.page.getByTestId("time")).toHaveText("Day 23, morning, 06:00");

  await ann.click("Rules");
  await ann.page.getByLabel("Search the rules").fill("fire");
  await ann.shoot("compendium");
  expect([...gm.errors, ...ann.errors]).toEqual([]);
});
