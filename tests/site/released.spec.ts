// What users stored with a release opens in every later one.
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, test } from "../support/fixtures.ts";
import type { Inspector } from "../support/inspector.ts";

interface Frozen {
  version: number;
  /** By store and key. Bytes are in base64. */
  stores: Record<string, Record<string, string | number>>;
  /** What that release gave as NDJSON. */
  ledger: object[];
  live: object[];
}

function restore(page: Page, frozen: Frozen): Promise<void> {
  return page.evaluate(({ version, stores }) => {
    const opening = indexedDB.open("ori-inspector", version);
    opening.onupgradeneeded = () => {
      for (const [name, values] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(name);
        for (const [key, value] of Object.entries(values)) {
          const stored = typeof value === "string" ? Uint8Array.from(atob(value), (byte) => byte.charCodeAt(0)) : value;
          store.put(name === "content" ? new Blob([stored as BlobPart]) : stored, key);
        }
      }
    };
    return new Promise((resolve) => (opening.onsuccess = resolve)).then(() => opening.result.close());
  }, frozen);
}

/** Puts the frozen copies in the browser, and holds what the site shows against what the release showed. */
async function opensWhole(app: Inspector, file: string): Promise<void> {
  const frozen = JSON.parse(readFileSync(new URL(`../released/${file}`, import.meta.url), "utf8")) as Frozen;
  const download = async (button: RegExp) => (await app.download(button)).map((line) => JSON.parse(line) as object);
  await app.page.goto(`${app.site.url}icon.svg`);
  await restore(app.page, frozen);

  await app.home();
  await expect(app.main).toContainText("bron.keten.example");
  await app.read("land.keten.example");
  expect(await download(/^Download the live resources \(NDJSON\)$/)).toMatchObject(frozen.live);
  // A copy that was read anew would have seen its records later.
  expect(await app.ledger()).toMatchObject(frozen.ledger);

  await app.follow("land.keten.example", { view: "trace", key: "gm9101/Informatieobject/blijven-hangen" });
  await app.concludes("Not gone everywhere");
}

test("copies of format 1 open whole, with their traces", async ({ app }) => {
  await opensWhole(app, "format-1.json");
  await expect(app.main).toContainText("Traced on 27 Dec 2026");
});

test("copies of format 2 open whole, with their cases", async ({ app, page }) => {
  await opensWhole(app, "format-2.json");
  // The open case has its trace made anew, so it is the case that shows its age.
  await app.follow("land.keten.example", { view: "trace" });
  await page.getByRole("region", { name: "Cases" }).getByRole("link", { name: /blijven-hangen/ }).click();
  await expect(page.getByLabel("Case number")).toHaveValue("Z-17");
  await expect(app.fact("Case opened")).toContainText("31 Dec 2026");
});
