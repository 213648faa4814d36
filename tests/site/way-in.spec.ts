// From a name to her own organisation, and back there a week later.
import type { Page } from "@playwright/test";
import { expect, test } from "../support/fixtures.ts";

const BOX = "Name, website or address";
const WEEK_MS = 7 * 86_400_000;

/** As whoever hosts the site may do, so that no test leaves this machine. */
async function setNational(page: Page, address: string): Promise<void> {
  await page.locator("meta[name=ori-national]").evaluate((tag, content) => tag.setAttribute("content", content), address);
}

test("her last meeting is three actions from her name, and a week later one", async ({ withRelay, page, takedowns }) => {
  const app = await withRelay(`--allow-host=${new URL(takedowns.url).host}`);
  await app.home();
  await setNational(page, takedowns.url);

  await page.getByLabel(BOX).fill("gemeente Haarlem");
  await page.keyboard.press("Enter");
  const offer = page.getByRole("link", { name: "Look for “gemeente Haarlem” at OpenBesluitvorming" });
  await expect(page.getByRole("heading", { name: "Which organisation do you mean?" })).toBeVisible();
  expect(takedowns.requests).toEqual([]);
  await offer.click();
  const last = page.locator(".card", { hasText: "Last meeting" }).getByRole("link", { name: /vergadering/i });
  await last.click();
  const title = await page.locator(".meeting h2").innerText();
  await expect(page.locator(".agenda").first()).toBeVisible();

  await page.clock.setFixedTime(Date.now() + WEEK_MS);
  await app.home();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Your organisations");
  await last.click();
  await expect(page.locator(".meeting h2")).toHaveText(title);
});

test("a static site says beforehand that it cannot read the aggregator, and with what it can", async ({ app, page }) => {
  await app.home();
  await page.getByLabel(BOX).fill("Lekkerveen");
  await expect(page.getByRole("list", { name: "Organisations with this name" })).toContainText(/may not read OpenBesluitvorming.*desktop app/);
  await expect(app.main).not.toContainText("not a domain");
});

test("matches show while she types, and Enter takes the exact one", async ({ app, page }) => {
  await app.read("besluitenbank.example");
  await app.home();
  const matches = page.getByRole("list", { name: "Organisations with this name" }).getByRole("listitem");
  await page.getByLabel(BOX).fill("ga");
  await expect(matches).toHaveText([/Gavenhuizen/, /Gatendam/, /OpenBesluitvorming/]);
  await page.getByLabel(BOX).fill("oudewaard");
  await expect(matches).toHaveText([/Discontinued.*Open Gavenhuizen/]);
  await page.getByLabel(BOX).fill("GM9202");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Lekkerveen");
  await page.goBack();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Your organisations");

  await app.enter("www.gemeentegatendam.example");
  await expect(matches).toHaveText([/Gatendam/]);
});

test("a name that a whole copy holds opens that copy, and a bare host does so while it is down", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 300 });
  await app.read(`${demo.origin}/ori/v1/`);
  await app.enter("Heidebroek");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Gemeente Heidebroek");
  await demo.stop();
  await app.enter(new URL(demo.origin).host);
  await expect(app.main).toContainText(/cannot be reached.*\d+ live resources/);
  await app.home();
  await expect(app.tableRows).toHaveCount(1);
  await expect(page.locator(".own h2")).toHaveText("Gemeente Heidebroek");
});
