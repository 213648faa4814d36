import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { Inspector } from "../support/inspector.ts";
import { serveCopyOfSite } from "../support/site.ts";

function keptAddresses(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    await navigator.serviceWorker.ready;
    const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().map((request) => request.url);
  });
}

test("after one visit, copies and the example open without any server", async ({ app, page, profile, startDemo }) => {
  const demo = await startDemo({ records: 1500 });
  const record = String(await demo.upsert({ ...LETTER, title: TITLE }));
  await app.read(demo.origin);
  expect((await keptAddresses(page)).filter((url) => !url.startsWith(app.site.url))).toEqual([]);
  await Promise.all([app.site.stop(), demo.stop(), profile.close()]);

  const later = new Inspector(await profile.newPage(), app.site);
  await later.follow(demo.origin, { record });
  await expect(later.page.getByRole("region", { name: "As published" })).toContainText(TITLE);
  await later.read("raadsinformatie.example");
  await later.page.reload();
  await later.upToDate();
});

test("a new release arrives, and is then the one that opens offline", async ({ keep, page }) => {
  const site = await keep(serveCopyOfSite());
  const app = new Inspector(page, site);
  await app.home();
  await keptAddresses(page);

  const edit = (name: string, from: RegExp, to: string): void =>
    writeFileSync(path.join(site.folder, name), readFileSync(path.join(site.folder, name), "utf8").replace(from, to));
  edit("index.html", /<body/, '<body data-release="next"');
  edit("service-worker.js", /version: "\w+"/, 'version: "next"');
  await page.reload();
  await expect(page.locator("body")).toHaveAttribute("data-release", "next");
  await expect.poll(() => page.evaluate(() => caches.keys())).toEqual([expect.stringMatching(/ next$/)]);
  await app.site.stop();
  await page.reload();
  await expect(page.locator("body")).toHaveAttribute("data-release", "next");
  await expect(page.getByLabel("Name, website or address")).toBeVisible();
});
