/** Play that goes on without someone: bots, standing orders, timers, and catching up. */

import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("bots defend and fight for a side, and a player elsewhere is told of her turn", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Rogue Lineage", "Gaia");
  // Notifications need a secure context, which the loopback address is.
  const invite = gm.invite.replace(server.origin, `http://${server.address}`);
  const ann = await Seat.join(browser, { invite }, "Ann", "Maren Voss");
  await ann.page.addInitScript(() => {
    window.told = [];
    document.hasFocus = () => false;
    window.Notification = class {
      static permission = "default";
      static requestPermission = async () => (Notification.permission = "granted");
      constructor(title, { body }) {
        window.told.push(`${title}: ${body}`);
      }
      close() {}
    };
  });
  await ann.page.reload();
  await ann.click("People");
  await ann.click("Notify me when it is my turn");
  await expect(ann.dialog).toContainText("This browser tells you when it is your turn");
  await ann.shoot("away-notify");
  await ann.close();

  await gm.drag("Maren Voss", 6, 3);
  await gm.add("Footpad", [
    [7, 3],
    [7, 4],
  ]);
  await gm.click("Settings");
  for (const setting of ["NPCs bid, defend", "Show bids"]) await gm.dialog.getByLabel(setting).check();
  await gm.shoot("away-settings");
  await gm.click("Done");
  await gm.startFight("Maren Voss");
  await expect.poll(() => ann.page.evaluate(() => window.told)).toEqual(["Gaia: It is Maren Voss's turn"]);

  await test.step("an NPC defends unasked, and a house rule shows his bid", async () => {
    await ann.tile("Steel Broadsword").click();
    await ann.clickToken("Footpad 2");
    await ann.confirm.click();
    await ann.set("Swords points", 0);
    await ann.confirm.click();
    await expect(ann.log).toContainText(/\d Agility points/);
    await ann.shoot("away-defended");
    await ann.click("End turn");
  });

  await test.step("each of a side takes a turn", async () => {
    await gm.page.getByLabel("Let a bot play").selectOption("One turn each, for this side's NPCs");
    await expect(async () => {
      if (await ann.confirm.isVisible()) await ann.confirm.click({ timeout: 1_500 });
      await expect(gm.page.getByTitle("Your campaigns")).toContainText("Round 2", { timeout: 200 });
    }).toPass({ timeout: 60_000, intervals: [0] });
    await expect(gm.log).toContainText(/Footpad( 1)? attacks Maren Voss/);
    await expect(gm.log).toContainText("Footpad 2 attacks Maren Voss");
    await gm.shoot("away-bots");
  });
  expect([gm.errors, ann.errors]).toEqual([[], []]);
});

test("a standing order and a timer answer for a player, who then catches up", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "Atlantis");
  const ann = await Seat.join(browser, gm, "Ann", "Thaleia", PHONE);
  const table = ann.page.url();
  await gm.drag("Thaleia", 6, 4);
  await gm.add("Bandit", [[7, 4]]);
  await gm.click("Settings");
  await gm.dialog.getByLabel("gets its suggested answer").selectOption("after 2 minutes");
  await gm.click("Done");
  await gm.startFight("Bandit");
  const dodges = gm.log.locator("article.card .roll", { hasText: "Dodge" });

  /** It is sure to miss, so that Thaleia is there for the next. */
  async function swing() {
    await gm.tile("Club").click();
    await gm.clickToken("Thaleia");
    await gm.click("+ Modifier");
    await gm.set("Amount of the modifier", -20);
    await gm.page.getByLabel("Name of the modifier").fill("drunk");
    await gm.decision.getByRole("button", { name: "Add", exact: true }).click();
    await gm.click("Allow it");
  }

  await test.step("she always dodges, though a block is suggested", async () => {
    await swing();
    await expect(ann.page.getByRole("timer")).toContainText("The suggested answer is given in");
    await ann.tile("Dodge").click();
    await ann.click("Free, half skill");
    await ann.decision.getByLabel("Always").check();
    await ann.shoot("away-order");
    await ann.confirm.click();
    await expect(dodges).toHaveCount(1);
    await swing();
    await expect(dodges).toHaveCount(2);
    await gm.shoot("away-dodged");
    await ann.click("Sheet");
    await ann.page.getByText("Without asking").click();
    await expect(ann.page.getByText("Always: Dodge, Free, half skill")).toBeAttached();
    await ann.page.getByLabel("Counter a charge").scrollIntoViewIfNeeded();
    await ann.shoot("away-orders");
  });

  await test.step("she leaves, and a roll is made when its time is up", async () => {
    await ann.page.goto("about:blank");
    await gm.click("People");
    await expect(gm.row("Ann")).toContainText("away");
    await gm.close();
    // The shortest timer on offer is 30 seconds, and the API allows less.
    const hurry = { id: randomUUID(), type: "change_settings", prompt_seconds: 1 };
    await gm.page.evaluate(async (command) => {
      const headers = { "content-type": "application/json" };
      const url = `${location.pathname.replace("/table", "/api/v1/campaigns")}/commands`;
      await fetch(url, { method: "POST", headers, body: JSON.stringify(command) });
    }, hurry);
    await gm.say("The floor gives way");
    // More than a screenful, so that the log has to scroll back.
    await gm.say(`She falls${", and falls".repeat(150)}`);
    await gm.run("Ask for a roll");
    await gm.decision.getByLabel("Skill", { exact: true }).selectOption({ label: "Physical Resistance" });
    await gm.confirm.click();
    await expect(gm.log.locator(".card", { hasText: "asks for Physical Resistance" }).locator(".roll")).toBeVisible();
    await expect(gm.log).toContainText("Time runs out");
    await gm.shoot("away-timed-out");
  });

  await ann.page.goto(table);
  await ann.click("Log");
  await expect(ann.log).toContainText(/Dodge.*Since you left.*The floor gives way/s);
  await expect(ann.log.getByText("Since you left")).toBeInViewport();
  await ann.shoot("away-since");
  expect([gm.errors, ann.errors]).toEqual([[], []]);
});
