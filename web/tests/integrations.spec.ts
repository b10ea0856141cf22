/** Tokens, a screen to watch, webhooks and the reference. */

import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { DESKTOP, PHONE, Seat } from "./seat.ts";
import { test } from "./server.ts";

test("a table is connected to programs and screens", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "Atlantis");
  const ann = await Seat.join(browser, gm, "Ann", "Thaleia", PHONE);
  const [dialog, anns] = [gm, ann].map(({ page }) => page.getByRole("dialog"));
  const api = `${server.origin}/api/v1/campaigns/${gm.page.url().split("/").pop()}`;
  let status = 500;
  const received = [];
  const receiver = createServer(async (request, response) => {
    const body = await text(request);
    if (request.method === "POST") received.push(JSON.parse(body).data.line.text);
    response.writeHead(request.method === "POST" ? status : 200, { "content-type": "text/html" }).end("Elsewhere");
  });
  await once(receiver.listen(0, "127.0.0.1").unref(), "listening");
  const elsewhere = `http://127.0.0.1:${receiver.address().port}/`;

  await test.step("a player's token lets another site's page roll as her, until she revokes it", async () => {
    await ann.click("Log");
    await ann.click("Integrations");
    await anns.getByLabel("Name").fill("Dice bot");
    await ann.click("Make a token");
    const token = await anns.getByLabel("Token", { exact: true }).inputValue();
    await ann.shoot("token");
    const { page } = await Seat.open(browser, elsewhere, DESKTOP);
    await page.evaluate(
      async ([api, token]) => {
        window.events = new EventSource(`${api}/events?access_token=${token}`);
        window.events.addEventListener("update", ({ data }) => document.body.append(JSON.parse(data).lines?.[0].text));
        await new Promise((ready) => window.events.addEventListener("view", ready));
        const headers = { Authorization: `Bearer ${token}`, "Idempotency-Key": "first" };
        await fetch(`${api}/commands`, { method: "POST", headers, body: '{"type": "say", "text": "/roll 1d1"}' });
      },
      [api, token],
    );
    for (const shown of [page.locator("body"), gm.log]) await expect(shown).toContainText("Ann rolls 1d1");

    await server.kill();
    await server.start();
    await gm.say("Back again");
    await expect.poll(() => page.evaluate(() => window.events.readyState)).toBe(1);

    await gm.click("Integrations");
    await expect(dialog.getByRole("group", { name: "Dice bot" })).toContainText(/acts as Ann.*last used/);
    await gm.shoot("tokens");
    await ann.click("Revoke");
    await ann.click("Really revoke");
    await expect.poll(() => page.evaluate(() => window.events.readyState)).toBe(2);
    await ann.click("Close");
  });

  await test.step("a webhook's failure shows, and what waited is sent", async () => {
    await gm.click("Webhooks");
    await dialog.getByLabel("Address").fill(elsewhere);
    await dialog.getByLabel("Chat").uncheck();
    await gm.click("Add the webhook");
    await expect(dialog.getByLabel("Signing secret")).toHaveValue(/^whsec_/);
    for (const typed of ["Not for the hook", "/gmroll 3d1", "/roll 2d1"]) await ann.say(typed);
    await expect(dialog).toContainText("It answered 500");
    await dialog.getByText("Deliveries").click();
    await gm.shoot("webhook-failing");
    await dialog.getByLabel("On", { exact: true }).click();
    await expect(dialog).toContainText("Lines wait until it is on");
    status = 204;
    await gm.click("Send what waits now");
    await expect(dialog.getByRole("listitem").first()).toContainText("Arrived (204) Ann rolls 2d1");
    await gm.shoot("webhook");
    expect(new Set(received)).toEqual(new Set(["Ann rolls 2d1: 1, 1 = 2"]));
    await gm.click("Remove");
    await gm.click("Really remove");
    await expect(dialog.getByText("Deliveries")).toHaveCount(0);
  });

  await test.step("a TV shows the players' map, the order and the rolls, and no secret", async () => {
    await gm.click("Stream or TV");
    await gm.click("Make a link");
    const link = await dialog.getByLabel("Link to watch").inputValue();
    await gm.shoot("watch-link");
    await gm.click("Close");
    const tv = await Seat.open(browser, link, DESKTOP);
    await gm.drag("Thaleia", 6, 5);
    await gm.add("Bandit", [[7, 5]]);
    await gm.startFight("Bandit");
    await gm.add("Wolf", [[9, 5]], { hidden: true });
    await gm.say("/gmroll 1d6 # ambush");
    await gm.tile("Club").click();
    await gm.clickToken("Thaleia");
    await gm.confirm.click();
    await ann.click("Map ●");
    await ann.confirm.click();
    await expect(tv.log).toContainText("Bandit attacks Thaleia");
    await expect(tv.page.getByLabel("Turn order")).toContainText("Bandit");
    await expect(tv.page.locator('.board [aria-label="Thaleia"]')).toBeAttached();
    await tv.shoot("watch");
    const overlay = await Seat.open(browser, `${link}&map=off`, DESKTOP);
    await expect(overlay.log).toContainText("Bandit attacks Thaleia");
    await expect(overlay.page.locator("canvas")).toHaveCount(0);
    await overlay.shoot("overlay");
    expect([tv.errors, /Wolf|ambush/.test(tv.received)]).toEqual([[], false]);

    await gm.click("Integrations");
    await gm.click("Stream or TV");
    await gm.click("Revoke");
    await gm.click("Really revoke");
    await expect(tv.page.getByRole("alert")).toContainText("revoked");
  });

  await test.step("the reference is browsed and tried", async () => {
    const origins = new Set();
    gm.page.on("request", (request) => request.url().startsWith("http") && origins.add(new URL(request.url()).origin));
    await gm.page.goto(`${server.origin}/reference`);
    await expect(gm.page.getByText("Follow a campaign as server-sent events.")).toBeVisible();
    await gm.shoot("reference");
    await gm.page.getByText("Run a command.").click();
    await gm.page.locator(".examples-select select").first().selectOption("end_turn");
    await expect(gm.page.getByText("End the turn with this id.").first()).toBeVisible();
    await gm.shoot("reference-command");
    await gm.page.getByText("Run a command.").click();
    await gm.page.getByText("The caller's account.").click();
    await gm.click("Try it out");
    await gm.click("Execute");
    await expect(gm.page.locator(".live-responses-table")).toContainText("Daphne");
    expect([...origins]).toEqual([server.origin]);
  });
  expect([gm.errors, ann.errors]).toEqual([[], []]);
});
