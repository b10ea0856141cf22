/** Who sits at the table, as what, and by which link. */

import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("a hero changes hands, roles change, a member goes, and links are closed", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Blue Rose", "The Quiet Court");
  const ann = await Seat.join(browser, gm, "Ann", "Maelis Dorn", PHONE);
  const bob = await Seat.join(browser, gm, "Bob", "Tamsin Rook");
  await gm.add("Spy", [[9, 3]], { hidden: true });
  const link = gm.dialog.getByLabel("Link", { exact: true });

  await test.step("the GM hands a hero to a player, who hands both of hers on", async () => {
    await gm.click("People");
    await gm.shoot("people-gm");
    await gm.dialog.getByLabel("Hand Tamsin Rook to").selectOption("Ann");
    await ann.click("Log");
    await ann.click("People");
    await ann.shoot("people-player");
    for (const hero of ["Tamsin Rook", "Maelis Dorn"])
      await ann.dialog.getByLabel(`Hand ${hero} to`).selectOption("Bob");
    await bob.click("Sheet");
    await bob.click("Maelis Dorn's sheet");
    await expect(bob.page.getByTestId("hud")).toContainText("Maelis Dorn");
    await expect(bob.log).toContainText("Ann hands Maelis Dorn to Bob");
    await bob.shoot("people-heir");
  });

  await test.step("one becomes a spectator, and one a GM for a while", async () => {
    await gm.row("Ann").getByLabel("Role").selectOption("Spectator");
    await expect(ann.decision).toContainText("You are watching");
    await ann.shoot("people-spectator");
    await expect(bob.token("Spy")).toHaveCount(0);
    await gm.row("Bob").getByLabel("Role").selectOption("GM");
    await expect(bob.page.getByRole("toolbar", { name: "The GM's tools" })).toBeVisible();
    await expect(bob.token("Spy")).toBeAttached();
    await bob.shoot("people-co-gm");
    await gm.row("Bob").getByLabel("Role").selectOption("Player");
    await expect(bob.token("Spy")).toHaveCount(0);
    await expect(bob.token("Tamsin Rook")).toBeAttached();
  });

  async function expectClosed(url) {
    await bob.page.goto(url);
    await expect(bob.page.getByRole("alert")).toContainText("Ask your GM for the link again");
  }

  await test.step("a member is removed, and the link that he came by is closed", async () => {
    await gm.clickIn("Bob", "Remove");
    await gm.clickIn("Bob", "Really remove");
    await expect(gm.row("Bob")).toHaveCount(0);
    await expect(gm.dialog).toContainText("The link that Bob came by is closed");
    await gm.shoot("people-removed");
    await expect(bob.page.getByText("If you have lost your seat")).toBeVisible();
    await bob.shoot("people-gone");
    await expectClosed(gm.invite);
    await bob.shoot("people-closed");
  });

  await test.step("a link is renewed, and then closed", async () => {
    const old = await link.inputValue();
    await gm.dialog.getByText("Open links: 1").click();
    await gm.click("Renew");
    await expect(link).not.toHaveValue(old);
    await gm.shoot("people-renewed");
    const renewed = await link.inputValue();
    await expectClosed(old);
    await bob.page.goto(renewed);
    await expect(bob.page.getByLabel("Your name")).toBeVisible();
    await gm.click("Close it");
    await expect(gm.dialog).not.toContainText("Open links");
    await expect(link).toHaveCount(0);
    await gm.shoot("people-none");
    await expectClosed(renewed);
  });
  expect([gm, ann, bob].flatMap((seat) => seat.errors)).toEqual([]);
});
