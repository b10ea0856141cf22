/** One person at the table, in a browser of their own. All that they do, they do by clicking. */

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";

export const DESKTOP = { viewport: { width: 1440, height: 860 } };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** Twenty seconds of silence, at 8,000 bytes a second. */
export function wave() {
  const head = "524946462471020057415645666d74201000000001000100401f0000401f0000010008006461746100710200";
  return Buffer.concat([Buffer.from(head, "hex"), Buffer.alloc(160_000, 128)]);
}

export class Seat {
  /** Uncaught errors, and all that the server has sent down the socket. */
  errors = [];
  received = "";

  constructor(page) {
    this.page = page;
    this.decision = page.getByRole("region", { name: "Next decision" });
    this.dialog = page.getByRole("dialog");
    this.log = page.locator('[role="log"]');
    this.confirm = page.getByTestId("confirm");
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => /Content Security/.test(message.text()) && this.errors.push(message.text()));
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        this.received += payload;
      }),
    );
  }

  static async open(browser, url, device) {
    const seat = new Seat(await (await browser.newContext(device)).newPage());
    await seat.page.goto(url);
    return seat;
  }

  /** Opens the link that the server printed, and makes a campaign. */
  static async host(browser, server, game, name) {
    await expect.poll(() => server.printed).toContain("/setup/");
    const gm = await Seat.open(browser, server.origin + server.printed.match(/\/setup\/\w+/)[0], DESKTOP);
    await gm.page.getByLabel("Name").fill("Daphne");
    await gm.page.getByLabel("Password").fill("knucklebones");
    await gm.shoot("setup");
    await gm.click("Make account");
    await gm.makeCampaign(game, name);
    return gm;
  }

  static async join(browser, gm, name, hero, device = DESKTOP) {
    const player = await Seat.open(browser, gm.invite, device);
    await player.page.getByLabel("Your name").fill(name);
    await player.shoot("join");
    await player.click("Join");
    await expect(player.tile(hero)).toBeVisible();
    await player.shoot("heroes");
    await player.tile(hero).click();
    await expect(player.token(hero)).toBeAttached();
    return player;
  }

  click(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** From the front page. */
  async makeCampaign(game, name) {
    await this.page.getByLabel("Campaign name").fill(name);
    await this.page.getByLabel("Game").selectOption({ label: game });
    await this.shoot("campaigns");
    await this.click("Make campaign");
    await this.click("Invite");
    this.invite = await this.page.getByLabel("Invite link").inputValue();
    await this.shoot("invite");
    await this.click("Done");
  }

  async close() {
    await this.dialog.getByRole("button", { name: "Close", exact: true }).click();
    await expect(this.dialog).toHaveCount(0);
  }

  /** A named line of a list, with its buttons. */
  row(name) {
    return this.page.getByRole("group", { name, exact: true });
  }

  clickIn(row, name) {
    return this.row(row).getByRole("button", { name, exact: true }).click();
  }

  /** Clicks a button that asks for files, and picks them. */
  async pick(button, files, within = this.page) {
    const asking = this.page.waitForEvent("filechooser");
    await within.getByRole("button", { name: button, exact: true }).click();
    await (await asking).setFiles(files);
  }

  /** Clicks a link, and gives the file that it saves. */
  async download(link, within = this.page) {
    const saving = this.page.waitForEvent("download");
    await within.getByRole("link", { name: link, exact: true }).click();
    const saved = await saving;
    return file(saved.suggestedFilename(), readFileSync(await saved.path()));
  }

  /** A picture of one colour, as a file. */
  async paint(name, colour) {
    const png = await this.page.evaluate((fillStyle) => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 700, height: 420 });
      Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(0, 0, 700, 420);
      return canvas.toDataURL().split(",")[1];
    }, colour);
    return file(name, Buffer.from(png, "base64"));
  }

  async turnOn(setting) {
    await this.click("Settings");
    await this.dialog.getByLabel(setting).check();
    await this.shoot("settings");
    await this.click("Done");
  }

  /** Leaves it open. */
  async prepareEncounter(title, foe, count) {
    await this.click("Journal");
    await this.click("+ Encounter");
    await this.dialog.getByLabel("Title").fill(title);
    await this.dialog.getByLabel("Add to the encounter").selectOption({ label: foe });
    await this.dialog.getByLabel(`How many ${foe}`).fill(String(count));
    await this.click("Save");
  }

  tile(label) {
    return this.decision.locator(".tiles button").filter({ has: this.page.getByText(label, { exact: true }) });
  }

  token(name) {
    return this.page.getByRole("region", { name: "Map" }).getByRole("button", { name, exact: true });
  }

  async middle(locator, [across, down] = [0.5, 0.5]) {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width * across, y + height * down];
  }

  /** Where a point of the map, in squares from its corner, is on the screen. */
  async point(x, y) {
    const map = this.page.getByRole("region", { name: "Map" });
    const [columns, rows] = await map.evaluate(({ offsetWidth, offsetHeight }) => [
      offsetWidth / 64,
      offsetHeight / 64,
    ]);
    return this.middle(map, [x / columns, y / rows]);
  }

  square(column, row) {
    return this.point(column + 0.5, row + 0.5);
  }

  /** Takes a tool, and drags it from one point to another. */
  async draw(tool, kind, from, to) {
    await this.page.getByRole("toolbar", { name: "Tools", exact: true }).getByLabel(tool).click();
    if (kind) await this.decision.getByRole("button", { name: kind, exact: true }).click();
    await this.page.mouse.move(...(await this.point(...from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.point(...to)), { steps: 3 });
    await this.page.mouse.up();
  }

  async bringEveryone(scene) {
    await this.click("Scenes");
    await this.shoot("scenes");
    await this.page.getByRole("group", { name: scene }).getByLabel("Bring").selectOption("Everyone");
    await expect(this.page.getByRole("dialog")).toHaveCount(0);
  }

  async importMap(file) {
    await this.click("Scenes");
    await this.page.getByRole("dialog").locator("input[type=file]").setInputFiles(file);
  }

  async clickSquare(column, row) {
    await this.page.mouse.click(...(await this.square(column, row)));
  }

  async clickToken(name) {
    await this.page.mouse.click(...(await this.middle(this.token(name))));
  }

  async drag(name, column, row) {
    await this.page.mouse.move(...(await this.middle(this.token(name))));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.square(column, row)), { steps: 3 });
    await this.page.mouse.up();
  }

  async expectAt(name, column, row) {
    await expect(this.token(name)).toHaveCSS("left", `${column * 64 + 32}px`);
    await expect(this.token(name)).toHaveCSS("top", `${row * 64 + 32}px`);
  }

  async add(enemy, squares, { hidden = false } = {}) {
    await this.page.getByTitle("Add to the map").click();
    await this.page.getByRole("dialog").getByText(enemy, { exact: true }).click();
    await this.page.getByLabel("Hidden from the players").setChecked(hidden);
    for (const square of squares) await this.clickSquare(...square);
    await this.click("Done");
  }

  async run(form) {
    await this.click("Run");
    await this.page.getByRole("dialog").getByText(form, { exact: true }).click();
  }

  async startFight(...surprising) {
    await this.click("Fight");
    for (const name of surprising) await this.page.getByLabel(`${name} has surprise`, { exact: true }).check();
    await this.shoot("start-fight");
    await this.click("Roll initiative");
  }

  async set(label, value) {
    await this.page.getByRole("spinbutton", { name: label, exact: true }).fill(String(value));
    await this.page.keyboard.press("Tab");
  }

  async say(text) {
    await this.page.getByLabel("Chat").fill(text);
    await this.page.keyboard.press("Enter");
  }

  /** With SCREENSHOTS set to a folder, saves the screen there for someone to look at. */
  async shoot(name) {
    if (!process.env.SCREENSHOTS) return;
    await this.page.waitForTimeout(700);
    await this.page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${this.page.viewportSize().width}.png` });
  }
}
