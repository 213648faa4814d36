import path from "node:path";
import { expect, test } from "../support/fixtures.ts";
import { TARGET } from "../support/paths.ts";
import { serveSite } from "../support/site.ts";

test("IndexedDB passes the suite that every store must", async ({ page, keep }) => {
  await page.goto((await keep(serveSite(path.join(TARGET, "store-suite")))).url);
  const outcome = await page.evaluate(
    () => new Promise((resolve) => (new Worker("loader.js").onmessage = (event) => resolve(event.data))),
  );
  expect(outcome).toBe("passed");
});

test("storage from a newer release is refused and left alone", async ({ app, page }) => {
  await page.goto(`${app.site.url}icon.svg`);
  await page.evaluate(() => new Promise((resolve) => (indexedDB.open("ori-inspector", 999).onsuccess = resolve)));
  await app.home();
  await expect(app.alert).toContainText(/made by a newer version.*Nothing in the storage was changed/);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([{ name: "ori-inspector", version: 999 }]);
});
