import { LETTER } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";

test.describe.configure({ timeout: 90_000 });

test("against another feed, with what is retracted but held first", async ({ app, page, chain }) => {
  await app.read(chain.source, { view: "compare" });
  await page.getByLabel("Its domain or address").fill(chain.regional);
  await app.press("Compare");
  await app.concludes("3 differences; 2 equal.");
  await expect(page.locator(".differences")).toContainText([/still held.*blijven-hangen.*blind/, /Only in.*eigen-hernoemd/]);
  const [, first] = await app.download(/this list \(CSV/);
  expect(first).toMatch(/^retractedButHeld;gm9101;Informatieobject;blijven-hangen;/);

  await app.press("Read the snapshot");
  await app.concludes(/^No differences/);
});

test("against a file: a difference opens to its fields, until it is retracted", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 300 });
  await demo.upsert({ ...LETTER, title: "Brief van Quispelaar" });
  await app.read(demo.origin);
  const exported = (await app.download(/the live resources \(NDJSON/)).join("\n");
  await demo.upsert({ ...LETTER, title: "Herziene brief van Quispelaar" });
  await app.view("Compare");
  const choose = (name: string, text: string): Promise<void> =>
    page.getByLabel("Choose a file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

  await choose("ours.ndjson", exported);
  await app.concludes(/^1 difference;/);
  await page.locator("summary", { hasText: "Document letter" }).click();
  await expect(app.tableRows.filter({ hasText: "titel" }).locator("del")).toContainText("Herziene");
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  await app.poll();
  await expect(app.main).toContainText("One side no longer has this content");
  expect(await page.content()).not.toContain("Quispelaar");

  await choose("lijst.csv", "Onze stukken\n\nKenmerk;Titel\nletter;Brief\n");
  await expect(page.locator(".differences").first()).toContainText("Still in lijst.csv");
  await choose("lijst.csv", "Titel;Datum\nBrief;1-1-2026\n");
  await expect(app.alert).toContainText("lijst.csv: The file has no keys");
});
