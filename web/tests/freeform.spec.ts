/** Any other game, on a sheet that is made here. */

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("a GM defines a sheet, and a fight is run on it", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Freeform: any other game", "Tin Stars");
  const dialog = gm.page.getByRole("dialog", { name: "Sheet design" });
  await gm.click("Design");
  await gm.shoot("design-d20");
  await dialog.getByLabel("Start from").selectOption("Nothing");
  async function add(noun, label) {
    await gm.click(`Add a ${noun}`);
    await dialog.getByLabel("Label").last().fill(label);
    return dialog.getByRole("group", { name: label, exact: true });
  }
  await (await add("field", "Strength")).getByLabel("Starts at").fill("2");
  await (await add("field", "Motto")).getByLabel("Kind").selectOption("Text");
  const grit = await add("field", "Grit");
  await grit.getByLabel("Kind").selectOption("Health pool");
  await grit.getByLabel("Formula").fill("@grit + 10");
  await gm.click("Save the sheet");
  await expect(dialog.getByRole("alert")).toHaveText("Grit refers to itself.");
  await grit.getByLabel("Formula").fill("@strength + 10");

  await gm.click("Conditions");
  const winded = await add("condition", "Winded");
  await winded.getByLabel("Rounds").fill("1");
  await winded.getByRole("button", { name: "+ Modifier" }).click();
  await winded.getByLabel("Icon").click();
  await gm.page.getByLabel("Search the icons").fill("lungs");
  await gm.click("lungs");
  await gm.shoot("design-conditions");
  await gm.click("Buttons");
  await (await add("button", "Wallop")).getByLabel("Roll", { exact: true }).fill("1d1 + @strength");
  const trip = await add("button", "Trip");
  await trip.getByText("A goal, damage").click();
  await trip.getByLabel("Then a condition").selectOption("Winded");
  await gm.shoot("design-buttons");
  await gm.click("Characters");
  await (await add("character", "Marshal")).getByLabel("A hero").check();
  await (await add("character", "Rustler")).getByLabel("Strength").fill("0");
  await gm.click("Turns");
  await dialog.getByLabel("Initiative").fill("1d1 + @strength");
  const [file] = await Promise.all([gm.page.waitForEvent("download"), gm.click("Export")]);
  expect(JSON.parse(readFileSync(await file.path(), "utf8")).fields).toHaveLength(3);
  await gm.click("Discard changes");
  await dialog.locator("input[type=file]").setInputFiles(await file.path());
  await expect(dialog.getByLabel("Initiative")).toHaveValue("1d1 + @strength");
  await gm.click("Save the sheet");

  const ann = await Seat.join(browser, gm, "Ann", "Marshal", PHONE);
  await ann.click("Sheet");
  await ann.page.getByLabel("Motto").fill("Nobody leaves");
  await ann.set("Strength", 5);
  await expect(ann.page.getByRole("button", { name: "Roll Wallop" })).toHaveText("1d1 + 5");
  await ann.shoot("freeform-sheet");
  await ann.click("Map");
  await gm.add("Rustler", [[6, 5]]);
  await gm.startFight();

  await ann.clickToken("Rustler");
  await ann.tile("Trip").click();
  await ann.confirm.click();
  await ann.click("Rolls");
  await ann.tile("Wallop").click();
  await ann.confirm.click();
  await ann.shoot("freeform-apply");
  await ann.tile("Deal 6").click();
  await expect(gm.log).toContainText("Rustler takes 6 damage");
  await ann.click("End turn");

  await expect(gm.page.getByTestId("hud")).toContainText("4 of 10");
  await gm.click("Rolls");
  await gm.tile("Wallop").click();
  await expect(gm.decision).toContainText("−1 Winded");
  await gm.confirm.click();
  await gm.shoot("freeform-fight");
  await gm.click("End turn");
  await expect(gm.log).toContainText("Winded ends for Rustler");
  await ann.click("Rolls");
  await ann.tile("Wallop").click();
  await ann.confirm.click();
  await ann.tile("Deal 6").click();
  await expect(gm.log).toContainText("Rustler takes 6 damage, and is down");
  expect([gm, ann].flatMap((seat) => seat.errors)).toEqual([]);
});
