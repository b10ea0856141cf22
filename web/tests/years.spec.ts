/** What a GM prepares, foresees and takes back, and how a campaign moves house. */

import { expect } from "@playwright/test";
import { DESKTOP, file, PHONE, Seat, wave } from "./seat.ts";
import { test } from "./server.ts";

test("a GM prepares a night", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "Atlantis");
  const ann = await Seat.join(browser, gm, "Ann", "Thaleia", PHONE);
  const { dialog } = gm;

  await test.step("a page is shown, without its secret", async () => {
    await gm.click("Journal");
    await gm.click("+ Page");
    await dialog.getByLabel("Title").fill("The mayor");
    await dialog.getByLabel("Folder").fill("Town/People");
    await dialog
      .getByLabel("Text")
      .fill("# Kreon\nHe fears [[Thaleia]] and her [[Dory]].\n:::gm\nA vampire.\n:::\n- Rich");
    await gm.shoot("page-editor");
    await gm.click("Save");
    await dialog.getByLabel("Ann").check();
    await expect(ann.dialog.getByRole("heading", { name: "Kreon" })).toBeVisible();
    await expect(dialog).toContainText("A vampire.");
    await expect(ann.dialog).not.toContainText("vampire");
    for (const seat of [gm, ann]) await seat.shoot("page");
    await ann.dialog.getByRole("button", { name: "Dory" }).click();
    await expect(ann.dialog).toContainText("A ten-foot spear");
    for (const seat of [gm, ann]) await seat.close();

    await gm.page.keyboard.press("Control+k");
    await dialog.getByLabel("Search everything").fill("vampire kreon");
    await expect(dialog.getByRole("button", { name: /The mayor/ })).toBeVisible();
    await gm.shoot("search");
    await gm.close();
  });

  await test.step("homebrew comes from a form, and from a spreadsheet", async () => {
    await gm.click("Homebrew");
    await dialog.getByLabel("Copy an entry").selectOption("dory");
    await dialog.getByLabel("Name", { exact: true }).fill("Boat hook");
    await dialog.getByLabel("Range", { exact: true }).fill("15");
    await gm.shoot("homebrew");
    await gm.click("Save the entry");
    await expect(dialog.getByRole("group", { name: "Boat hook" })).toBeVisible();
    await gm.click("Spreadsheets");
    const crew = file("crew.csv", "Crew\nName;Based on;Strength;Gear\nPirate;Bandit;4;Boat hook\nCook;Bandit;lots;\n");
    await dialog.getByRole("group", { name: "NPCs" }).locator("input[type=file]").setInputFiles(crew);
    await expect(dialog).toContainText("Row 4, Cook: strength is “lots”");
    await gm.shoot("csv");
    await gm.click("Import the good rows: 1 of 2");
    await expect(dialog.getByRole("status")).not.toBeEmpty();
    await gm.close();
  });

  await test.step("an encounter is tried by bots, and placed", async () => {
    await gm.prepareEncounter("Boarders", "Pirate", 2);
    await gm.click("How deadly is this?");
    await expect(dialog).toContainText("Thaleia dies");
    await gm.shoot("deadly");
    await gm.click("Place them");
    await expect(ann.token("Pirate 2")).toBeAttached();
  });

  await test.step("a chest is looted", async () => {
    await gm.click("Loot");
    await gm.click("+ chest");
    await dialog.getByLabel("Stock it with").selectOption({ label: "Boat hook" });
    await dialog.getByLabel("Open to the players").check();
    await ann.click("Log");
    await ann.click("Loot");
    await expect(ann.dialog.getByRole("group", { name: "Boat hook" })).toBeVisible();
    for (const seat of [gm, ann]) await seat.shoot("loot");
    await ann.click("Take");
    await expect(ann.log).toContainText("Thaleia takes 1 × Boat hook");
    for (const seat of [gm, ann]) await seat.close();
  });

  await test.step("music plays in step", async () => {
    await gm.click("Sound");
    await dialog.locator("input[type=file]").setInputFiles([file("Lyre.wav", wave()), file("Rain.wav", wave())]);
    await dialog.getByLabel("Music", { exact: true }).selectOption({ label: "Rain" });
    const place = (seat) => seat.page.locator("audio").evaluate((audio) => (audio.paused ? NaN : audio.currentTime));
    await expect.poll(async () => Math.abs((await place(gm)) - (await place(ann)))).toBeLessThan(1);
    await gm.shoot("sound");
    await gm.close();
    await gm.click("Library");
    await gm.shoot("library");
  });
  expect([gm.errors, ann.errors, ann.received.includes("vampire")]).toEqual([[], [], false]);
});

test("a GM goes back in time, and the campaign moves house", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Titans of Atlantis", "Atlantis");
  const ann = await Seat.join(browser, gm, "Ann", "Thaleia");
  const { dialog } = gm;
  await gm.drag("Thaleia", 6, 5);
  await gm.add("Bandit", [[7, 5]]);
  await gm.startFight("Bandit");
  await expect(dialog).toHaveCount(0);
  await gm.say("The calm before");
  await expect(ann.log).toContainText("The calm before");

  await test.step("the GM sees the odds, and a bot attacks", async () => {
    await gm.tile("Club").click();
    await gm.clickToken("Thaleia");
    // 1DT3 against a block of 2DT6 hits in (2 × 96 + 133) of 1,728 ways.
    await expect(gm.page.getByTestId("chances")).toContainText("18.8% to hit");
    await gm.shoot("chances");
    await gm.page.keyboard.press("Escape");
    await gm.page.getByLabel("Let a bot play").selectOption({ index: 1 });
    await expect(ann.decision).toContainText("Bandit attacks Thaleia");
    await expect(ann.page).toHaveTitle(/^●/);
    await gm.click("Stop bots");
    await ann.confirm.click();
    await expect(gm.log).toContainText("Attack");
    await gm.click("Play again…");
    await gm.shoot("replay");
    await dialog.getByLabel("Thaleia's answer to").first().selectOption({ index: 0 });
    await expect(ann.log).toContainText("The GM plays it again with the same dice");
  });

  await test.step("the table is looked at as it was, and rewound", async () => {
    await gm.click("History");
    await dialog.getByLabel("Search the history").fill("calm");
    await dialog.getByRole("button", { name: /The calm before/ }).click();
    await gm.shoot("history");
    const opening = gm.page.context().waitForEvent("page");
    await dialog.getByRole("link", { name: "See the table as it was" }).click();
    const past = new Seat(await opening);
    await expect(past.log).toContainText("The calm before");
    await expect(past.log).not.toContainText("Bandit attacks");
    await past.shoot("past");
    await past.page.close();
    await gm.click("Rewind to here");
    await expect(ann.log).toContainText("The GM rewinds");
    await expect(ann.log.locator(".undone").first()).toBeVisible();
    await ann.shoot("rewound");
  });

  await test.step("it is exported and imported, and a player takes her seat again", async () => {
    await gm.page.goto(server.origin);
    const saving = gm.page.waitForEvent("download");
    await gm.page.getByRole("link", { name: "Export" }).click();
    await gm.shoot("front");
    await gm.page.locator("input[type=file]").setInputFiles(await (await saving).path());
    await expect(gm.log).toContainText("The GM rewinds");
    await gm.click("Invite");
    const phone = await Seat.open(browser, await gm.page.getByLabel("Invite link").inputValue(), PHONE);
    await gm.click("Done");
    await phone.click("I already play here");
    await phone.shoot("claim");
    await phone.click("Ask the GM");
    await gm.click("People");
    await dialog.getByRole("group", { name: "Ann" }).getByRole("button", { name: "Their link" }).click();
    await gm.shoot("people");
    const desk = await Seat.open(browser, await dialog.getByLabel("Link", { exact: true }).inputValue(), DESKTOP);
    await gm.click("Let them in");
    await expect(phone.token("Thaleia")).toBeAttached();
    await desk.click("Join");
    await desk.click("Pause, please");
    await expect(gm.log).toContainText(/Someone .*pause/);
    await phone.shoot("paused");
  });
  expect([gm.errors, ann.errors]).toEqual([[], []]);
});
