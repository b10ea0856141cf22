/** A GM and two players fight a whole Titans fight, and lose nothing when the server is killed in the middle of it. */

import { expect } from "@playwright/test";
import { PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

/** What to press, best first. */
const PREFERRED = ["Stand up", "Dory", "Warbow", "Club", "Charge", "Makhaira", "Load", "Ready", "Hands and feet"];

/** Does one thing, if this seat has anything to do. A click that comes too late is simply tried again. */
async function step(seat) {
  const soon = { timeout: 1500 };
  if (await seat.confirm.isVisible()) return seat.confirm.click(soon);
  const endTurn = seat.decision.getByRole("button", { name: "End turn" });
  if (!(await endTurn.isVisible())) return;
  await seat.page.waitForTimeout(150);
  const possible = seat.decision.locator(".tiles button:not(.barred)");
  for (const label of PREFERRED) {
    const tile = possible.filter({ hasText: new RegExp(`^\\s*${label}`) }).first();
    if (!(await tile.isVisible())) continue;
    await tile.click(soon);
    const back = seat.decision.getByRole("button", { name: "Back" });
    if (!(await back.isVisible())) return;
    const target = seat.decision.getByRole("group", { name: "Targets" }).getByRole("button").first();
    if (await target.isVisible()) return target.click(soon).then(() => seat.confirm.click(soon));
    await back.click(soon);
  }
  const move = possible.filter({ hasText: "Move" });
  if (seat.canWalk && (await move.isVisible()) && (await walkTowardFoe(seat, move))) return;
  await endTurn.click(soon);
}

async function walkTowardFoe(seat, move) {
  const name = (await seat.decision.getByRole("heading").innerText()).replace("'s turn", "");
  const standing = (foe) =>
    seat.page.getByRole("list", { name: "Turn order" }).getByRole("button", { name: foe, exact: true }).isVisible();
  const place = async (who) =>
    seat
      .token(who)
      .evaluate(({ style }) => [style.left, style.top].map((pixels) => Math.floor(Number.parseFloat(pixels) / 64)));
  for (const foe of seat.foes) {
    if (!(await standing(foe))) continue;
    const [from, to] = [await place(name), await place(foe)];
    if (Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])) <= 1) return false;
    const toward = (axis) =>
      from[axis] + Math.max(-2, Math.min(2, to[axis] - from[axis] - Math.sign(to[axis] - from[axis])));
    await move.click();
    await seat.clickSquare(toward(0), Math.max(0, Math.min(9, toward(1) + Math.floor(Math.random() * 3) - 1)));
    return true;
  }
  return false;
}

test("a group plays a whole fight, through a kill -9", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "The Drowned Temple");
  const ann = await Seat.join(browser, gm, "Ann", "Thaleia");
  const bob = await Seat.join(browser, gm, "Bob", "Lykon", PHONE);
  const seats = [gm, ann, bob];

  await test.step("the GM lays out the map", async () => {
    await gm.drag("Thaleia", 7, 5);
    await gm.drag("Lykon", 5, 6);
    await gm.add("Bandit", [
      [10, 5],
      [6, 7],
    ]);
    await gm.add("Cyclops", [[13, 2]], { hidden: true });
    await ann.expectAt("Bandit", 10, 5);
    await bob.expectAt("Bandit 2", 6, 7);
    await expect(gm.token("Cyclops")).toBeAttached();
    await gm.click("Fight");
    await expect(gm.page.getByRole("checkbox", { name: "Cyclops (hidden)" })).not.toBeChecked();
    await gm.page.getByLabel("Bandit has surprise", { exact: true }).check();
    await gm.page.getByLabel("Bandit 2 has surprise", { exact: true }).check();
    await gm.shoot("start-fight");
    await gm.click("Roll initiative");
  });

  await test.step("a bandit charges, and Ann is asked before any die is rolled", async () => {
    await expect(gm.decision).toContainText("Bandit's turn");
    await gm.shoot("gm-turn");
    await gm.tile("Charge with club").click();
    await gm.clickToken("Thaleia");
    await expect(gm.decision).toContainText("% for a success");
    await gm.shoot("aim");
    await gm.confirm.click();
    await expect(ann.decision).toContainText("Bandit charges: counter it?");
    await ann.tile("Let it go").click();
    await ann.confirm.click();
    // Aspis 2 dice, under Combat 3 + Shield Block 3: one less the square of a half.
    await expect(ann.tile("Block")).toContainText("2DT6 · 75% for a success");
    await expect(bob.decision).toContainText("Waiting for Thaleia to choose a defence");
    await expect(ann.log.locator("article").last()).not.toContainText("Attack");
  });

  await test.step("the server is killed, and everyone comes back to the same prompt", async () => {
    for (const seat of seats) await expect(seat.log).toContainText("Bandit charges Thaleia");
    const read = async (seat) => (await seat.log.textContent()).replace(/\s/g, "");
    const before = await Promise.all(seats.map(read));
    await server.kill();
    for (const seat of seats) await expect(seat.page.getByText("Reconnecting")).toBeVisible();
    await gm.say("Said while the server was away");
    await server.start();
    for (const seat of seats) await expect(seat.page.getByText("Reconnecting")).toBeHidden();
    for (const [index, seat] of seats.entries())
      await expect.poll(() => read(seat)).toBe(`${before[index]}DaphneSaidwhiletheserverwasaway`);
    await expect(ann.decision).toContainText("Bandit charges Thaleia");
    await ann.expectAt("Bandit", 8, 5);
    await ann.shoot("defence");
    await gm.shoot("gm-waits");
    await ann.tile("Block").click();
    await ann.click("1 Action");
    await ann.confirm.click();
    await expect(ann.decision).not.toContainText("Bandit charges Thaleia");
  });

  await test.step("they fight it to the end", async () => {
    for (const seat of [gm, ann]) seat.canWalk = true;
    gm.foes = ["Thaleia", "Lykon"];
    ann.foes = ["Bandit", "Bandit 2"];
    const end = gm.decision.getByRole("button", { name: "End the fight" });
    const shot = new Set();
    while (!(await end.isVisible())) {
      for (const seat of seats) {
        if (
          !shot.has(seat) &&
          (await seat.decision.getByText("Free, half skill").isVisible()) &&
          (await seat.log.getByText("Lethality").count())
        ) {
          shot.add(seat);
          await seat.shoot(seat === gm ? "gm-defence" : "mid-fight");
        }
        await step(seat).catch((fault) => expect(fault.name).toBe("TimeoutError"));
      }
    }
    await end.click();
    for (const seat of seats) await expect(seat.log).toContainText("The fight is over");
    await expect(ann.page.getByRole("list", { name: "Turn order" })).toBeHidden();
    await expect(ann.log).toContainText(/takes \d+ Trauma/);
    await ann.shoot("after");
    await bob.click("Log");
    await bob.shoot("log");
    await bob.click("Sheet");
    await bob.shoot("sheet");
  });

  expect(ann.received + bob.received).not.toMatch(/cyclops/i);
  expect(seats.flatMap((seat) => seat.errors)).toEqual([]);
});
