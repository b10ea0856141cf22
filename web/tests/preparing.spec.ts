/** The journal, homebrew that travels, the library, and the front page. */

import { expect } from "@playwright/test";
import { file, PHONE, Seat, wave } from "./seat.ts";
import { test } from "./server.ts";

const expectDrawn = (image) => expect.poll(() => image.evaluate(({ naturalWidth }) => naturalWidth)).toBeGreaterThan(0);

test("a journal holds pictures, private notes and nested tables", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Blue Rose", "The Quiet Court");
  const ann = await Seat.join(browser, gm, "Ann", "Tamsin Rook", PHONE);
  const { dialog } = gm;

  await test.step("a player's note is hers alone", async () => {
    await ann.click("Journal");
    await ann.click("+ Note");
    await ann.dialog.getByLabel("Title").fill("Suspects");
    await ann.dialog.getByLabel("Text").fill("The steward lies.");
    await ann.shoot("journal-note-editor");
    await ann.click("Save");
    await expect(ann.dialog.getByRole("article")).toHaveText("The steward lies.");
    await ann.shoot("journal-note");
    await ann.close();
    await gm.click("Search");
    await dialog.getByLabel("Search everything").fill("steward lies");
    await expect(dialog).toContainText("Nothing has those words");
    await gm.close();
  });

  await test.step("a page is shown with its picture", async () => {
    await gm.click("Journal");
    await gm.click("+ Page");
    await dialog.getByLabel("Title").fill("The banner");
    await dialog.getByLabel("Text").fill("It hangs in the hall.");
    await gm.pick("Picture…", await gm.paint("Banner.png", "#3a5fb0"));
    await expect(dialog.getByLabel("Text")).toHaveValue(/upload:/);
    await gm.shoot("journal-picture-editor");
    await gm.click("Save");
    await dialog.getByLabel("Everyone").check();
    await expectDrawn(ann.dialog.locator("article img"));
    for (const seat of [gm, ann]) await seat.shoot("journal-picture");
    for (const seat of [gm, ann]) await seat.close();
  });

  await test.step("one table rolls on another", async () => {
    async function write(title, results) {
      await gm.click("+ Table");
      await dialog.getByLabel("Title").fill(title);
      for (const [index, result] of results.entries()) {
        if (index) await gm.click("Add a row");
        await dialog.getByLabel("Result").nth(index).fill(result);
      }
      await gm.shoot("journal-table-editor");
      await gm.click("Save");
      await expect(dialog.getByRole("heading", { name: title })).toBeVisible();
    }
    await write("Gems", ["opals", "garnets"]);
    await gm.close();
    await write("Pockets", ["A purse of [[2d6]] [[Gems]]", "A box of [[1d4+1]] [[Gems]]"]);
    await gm.shoot("journal-table");
    await gm.click("Roll for all");
    await ann.click("Log");
    await expect(ann.log).toContainText(/A (purse|box) of \d+ (opals|garnets)/);
    await gm.click("Roll Gems");
    await expect(gm.page.getByRole("status")).toContainText(/opals|garnets/);
    await gm.shoot("journal-rolled");
  });

  await test.step("the night is recapped", async () => {
    await ann.say("/r 3d6");
    await expect(gm.log).toContainText("3d6");
    await ann.click("Journal");
    await ann.shoot("journal-list");
    const recap = await ann.download("A recap of the last game night");
    expect(String(recap.buffer)).toMatch(/^# The Quiet Court.*\| Ann \| d6 \| 3 \|/s);
  });
  expect([gm.errors, ann.errors, gm.received.includes("Suspects")]).toEqual([[], [], false]);
});

test("homebrew leaves one campaign in files, and enters another", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Chronicles of Eaetheria", "The Marches");
  const { dialog } = gm;
  async function importRows(subject, csv) {
    await gm.pick("Import…", csv, gm.row(subject));
    await expect(dialog.getByRole("button", { name: "Import them all" })).toBeVisible();
    await gm.shoot(`brew-${csv.name}`);
    await gm.click("Import them all");
    await expect(dialog.getByRole("status")).toContainText("Rows imported");
  }

  await gm.click("Homebrew");
  await dialog.getByLabel("Copy an entry").selectOption({ label: "Acid Splash" });
  await dialog.getByLabel("Name", { exact: true }).fill("Vinegar Splash");
  await gm.click("Save the entry");
  await expect(gm.row("Vinegar Splash")).toBeVisible();
  const pack = await gm.download("Export as a pack");
  await gm.click("Spreadsheets");
  await importRows(
    "Items",
    file("Arms.csv", "Name,Based on,Summary\nBog Iron Sword,Longsword,Rusty\nBog Oak,,Black\n"),
  );
  await importRows("Roll tables", file("Weather.csv", "Range;Result\n1–3;Fog\n4–6;Thick fog\n"));
  const [items, tables] = [
    await gm.download("Export", gm.row("Items")),
    await gm.download("Export", gm.row("Roll tables")),
  ];

  await gm.page.goto(server.origin);
  await gm.makeCampaign("Chronicles of Eaetheria", "The Fens");
  await gm.click("Homebrew");
  await gm.pick("Import a pack…", items);
  await expect(dialog.getByRole("alert")).toContainText("not a pack");
  await gm.shoot("brew-wrong-pack");
  await gm.pick("Import a pack…", pack);
  await expect(gm.row("Vinegar Splash")).toBeVisible();
  await gm.click("Spreadsheets");
  await importRows("Items", items);
  await importRows("Roll tables", tables);
  await gm.click("Entries");
  await expect(gm.row("Bog Iron Sword")).toContainText("weapon");
  await gm.shoot("brew-entries");
  await gm.close();
  await gm.click("Journal");
  await gm.click("Roll Weather");
  await expect(gm.log).toContainText(/fog/i);
  expect(gm.errors).toEqual([]);
});

test("a library is put in order, and a campaign is copied and binned", async ({ browser, server }) => {
  const gm = await Seat.host(browser, server, "Rogue Lineage", "Gaia");
  const ann = await Seat.join(browser, gm, "Ann", "Maren Voss", PHONE);
  const { dialog } = gm;
  const thing = (name) => dialog.getByRole("checkbox", { name, exact: true });
  async function move(name, button) {
    await thing(name).check();
    await gm.click(button);
    await expect(thing(name)).toHaveCount(0);
  }

  await test.step("uploads are filed, archived, binned and brought back", async () => {
    await gm.click("Library");
    await gm.pick("Upload maps…", await gm.paint("Desert.png", "#c9a45c"));
    await expectDrawn(dialog.locator("label", { hasText: "Desert" }).locator("img"));
    await gm.shoot("library-scenes");
    await gm.click("Uploads");
    const pictures = [await gm.paint("Sigil.png", "#3a5fb0"), await gm.paint("Moss.png", "#4a8a50")];
    await gm.pick("Upload pictures and sounds…", [...pictures, file("Wind.wav", wave())]);
    await expect(thing("Wind")).toBeVisible();
    for (const name of ["Sigil", "Moss"]) await thing(name).check();
    await dialog.getByLabel("Folder").fill("Art/Tundra");
    await gm.click("Move there");
    await expect(dialog.locator("details", { hasText: "Art / Tundra" }).getByRole("checkbox")).toHaveCount(2);
    await expectDrawn(dialog.locator("label", { hasText: "Sigil" }).locator("img"));
    await gm.shoot("library-filed");
    await move("Moss", "Archive them");
    await move("Sigil", "Move to the bin");
    await gm.click("Archive");
    await gm.shoot("library-archive");
    await move("Moss", "Bring back");
    await gm.click("Bin");
    await gm.shoot("library-bin");
    await move("Sigil", "Restore");
    await gm.click("Uploads");
    await expect(dialog.locator("details", { hasText: "Art / Tundra" }).getByRole("checkbox")).toHaveCount(2);
    await gm.close();
  });

  await test.step("each has their own volume", async () => {
    await gm.click("Sound");
    await dialog.getByLabel("Ambience", { exact: true }).selectOption({ label: "Wind" });
    await ann.click("Log");
    await ann.click("Sound");
    await ann.dialog.getByLabel("Ambience volume").fill("0.1");
    await ann.shoot("library-volume");
    await ann.page.reload();
    await expect(ann.page.locator("audio")).toHaveJSProperty("volume", 0.1);
    await expect(gm.page.locator("audio")).toHaveJSProperty("volume", 0.5);
    await ann.page.close();
  });

  await test.step("a campaign of another game borrows a scene", async () => {
    await gm.page.goto(server.origin);
    await gm.makeCampaign("Freeform: any other game", "Tin Stars");
    await gm.click("Library");
    await dialog.getByLabel("Campaign").selectOption({ label: "Copy from Gaia" });
    await thing("Desert").check();
    await gm.click("Copy here");
    await expect(dialog.getByRole("status")).toHaveText("1 copied here.");
    await gm.shoot("library-borrowed");
    await gm.close();
    await gm.click("Scenes");
    await expectDrawn(gm.row("Desert").locator("img"));
    await gm.shoot("library-borrowed-scene");
  });

  await test.step("a copy goes to the bin, and comes back whole", async () => {
    await gm.page.goto(server.origin);
    await gm.clickIn("Gaia", "Copy");
    await gm.clickIn("Gaia, a copy", "Move to the bin");
    await gm.page.getByText("The bin", { exact: true }).click();
    await gm.row("Gaia, a copy").scrollIntoViewIfNeeded();
    await gm.shoot("front-bin");
    await gm.clickIn("Gaia, a copy", "Restore");
    await gm.page.getByRole("link", { name: "Gaia, a copy" }).click();
    await gm.click("Library");
    await gm.click("Characters");
    await expect(thing("Maren Voss")).toBeVisible();
    await gm.shoot("front-copy");
  });

  await test.step("the password is changed", async () => {
    await gm.page.goto(server.origin);
    await gm.page.getByText("Change your password").click();
    await gm.page.getByLabel("The old one").fill("a wrong guess");
    await gm.page.getByLabel("The new one").fill("sheep's ankles");
    await gm.click("Change it");
    await expect(gm.page.getByRole("alert")).toContainText("password");
    await gm.shoot("front-wrong-password");
    await gm.page.getByLabel("The old one").fill("knucklebones");
    await gm.click("Change it");
    await expect(gm.page.getByRole("status")).toContainText("It is changed");
    await gm.shoot("front-password");
    await gm.click("Sign out");
    await expect(gm.page.getByRole("heading", { name: "Sign in" })).toBeVisible();
    await gm.page.getByLabel("Name").fill("Daphne");
    await gm.page.getByLabel("Password").fill("sheep's ankles");
    await gm.click("Sign in");
    await expect(gm.row("Gaia")).toBeVisible();
  });
  expect([gm.errors, ann.errors]).toEqual([[], []]);
});
