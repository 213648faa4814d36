import { expect, test } from "../support/fixtures.ts";

test("the heading and the address box are there before the page, and what is entered there counts", async ({ app, page, context }) => {
  const words = () => page.locator("h1, .lead, label[for=address], .address-form button[type=submit]").allTextContents();
  await page.addInitScript("delete Navigator.prototype.serviceWorker");
  await page.goto(app.site.url);
  await expect(page.locator("#stand-in")).toHaveCount(0);
  const ownWords = await words();

  const held = new Promise<() => Promise<void>>((resolve) => void context.route("**/ori-page_bg.wasm", (route) => resolve(() => route.continue())));
  await page.reload({ waitUntil: "commit" });
  await expect.poll(() => page.evaluate(() => "oriWorker" in window)).toBe(true);
  await expect(page.locator("#stand-in h1")).toBeVisible();
  expect(await words()).toEqual(ownWords);
  await page.getByLabel("Naam, website of adres").fill("waterdam.example");
  await page.keyboard.press("Enter");
  await (await held)();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Waterdam");
});

test("a view that cannot be loaded says so, and comes once it can", async ({ app, page, context }) => {
  await page.addInitScript("delete Navigator.prototype.serviceWorker");
  await context.route("**/split_views.wasm", (route) => route.abort(), { times: 1 });
  await app.home();
  const menu = page.getByRole("banner");
  await menu.getByRole("link", { name: "Help" }).click();
  await expect(app.alert).toContainText(/could not be loaded.*Reload the page/);
  await menu.getByRole("link", { name: "ORI Inspector" }).click();
  await menu.getByRole("link", { name: "Help" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(app.alert).toHaveCount(0);
});

test("an engine that cannot load the rest of its code is reported", async ({ app, page, context }) => {
  await page.addInitScript("delete Navigator.prototype.serviceWorker");
  await context.route("**/split_jobs.wasm", (route) => route.abort());
  await app.follow("waterdam.example", { view: "log" });
  await expect(app.alert).toContainText(/stopped working.*Reload the page/);
});
