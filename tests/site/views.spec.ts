import { expect, test } from "../support/fixtures.ts";

test("Feed shows the service document, and the lag of a pasted cursor", async ({ app, page, startDemo }) => {
  const demo = await startDemo();
  await app.read(demo.origin, { view: "feed" });
  await expect(app.fact("Role")).toContainText("Aggregator");
  await page.getByText("The service document as JSON").click();
  await expect(page.getByRole("region", { name: "The service document as JSON" })).toContainText('"feedUrl"');

  const { cursor } = (await (await fetch(`${demo.origin}/ori/v1/feed?limit=10`)).json()) as { cursor: string };
  for (const [pasted, answer] of [
    [cursor, "Lag of this cursor: at most 2,990. The next record is #11."],
    [await app.fact("Cursor").innerText(), "Lag of this cursor: 0."],
    ["nonsense", "The feed does not know this cursor"],
  ]) {
    await page.getByLabel("Paste its cursor").fill(pasted);
    await app.press("Measure");
    await expect(app.main).toContainText(answer);
  }
  expect(await app.download(/the live resources \(NDJSON/)).toHaveLength((await demo.state()).live);
});

test("Organisations sorts and finds among 400, those behind first", async ({ app, page, startDemo }) => {
  await app.read((await startDemo({ organisations: 400 })).origin, { view: "organisations" });
  await expect(app.main).toContainText(/400 organisations.*Page 1 of 8/);
  await expect(app.tableRows.first()).toContainText(/gm9400.*Behind.*Not named/);

  await app.press("Live resources");
  await expect(page.getByRole("columnheader", { name: "Live resources" })).toHaveAttribute("aria-sort", "ascending");
  const fewest = Number(await page.locator("[data-label='Live resources']").first().innerText());
  await app.press("Live resources");
  await expect(page.getByRole("columnheader", { name: "Live resources" })).toHaveAttribute("aria-sort", "descending");
  const counts = (await page.locator("[data-label='Live resources']").allInnerTexts()).map(Number);
  expect(counts).toEqual([...counts].sort((left, right) => right - left));
  expect(counts[0]).toBeGreaterThan(fewest);

  await page.getByLabel("Find by name or code").fill("WÁTERDAM");
  await expect(app.tableRows).toHaveText([/Waterdam.*Current.*127\.0\.0\.1/]);
});

test("Log draws few rows of many, jumps, filters and keeps its place", async ({ app, page, startDemo }) => {
  await app.read((await startDemo({ records: 10_000 })).origin, { view: "log" });
  await expect(app.logRows.first()).toContainText("#10000");
  await page.getByRole("region", { name: "Records, newest first" }).press("End");
  await expect(app.logRows.filter({ hasText: /#1 / })).toBeInViewport();
  expect(await app.logRows.count()).toBeLessThan(70);

  await page.getByLabel("Go to number").fill("4.321");
  await app.press("Go");
  const row = app.logRows.filter({ hasText: "#4321" });
  await expect(row).toBeInViewport();
  await row.click();
  await expect(page.getByRole("region", { name: "Fetch it yourself" })).toContainText("curl");
  await page.goBack();
  await expect(row).toBeInViewport();

  await page.getByLabel("Organisation", { exact: true }).selectOption("gm9002");
  await page.getByLabel("Type").selectOption("Meeting");
  await page.reload();
  await expect(app.logRows.first()).toContainText(/Meeting .*Heidebroek/);
  await expect(app.logRows.filter({ hasNotText: /Meeting .*Heidebroek/ })).toHaveCount(0);

  await page.getByLabel("Go to number").fill("20000");
  await app.press("Go");
  await expect(app.main).toContainText("the feed had not reached this number");
});

test("Retractions filters, exports what it shows, and explains a redacted number", async ({ app, page, startDemo }) => {
  const demo = await startDemo();
  const letter = { organisation: "gm9002", id: "letter" };
  const number = await demo.upsert({ ...letter, title: "Brief" });
  await demo.redact({ ...letter, reason: "overig", explanation: "Op verzoek van de afzender" });
  await app.read(demo.origin, { view: "retractions" });
  const all = await app.download(/this list \(NDJSON/);
  await expect(app.main).toContainText(`${all.length} retractions`);

  await page.getByLabel("Operation").selectOption("delete");
  const deletes = all.filter((line) => line.includes('"op":"delete"'));
  await expect(app.tableRows).toHaveCount(deletes.length);
  expect(await app.download(/this list \(NDJSON/)).toEqual(deletes);
  await app.press("Clear filters");

  await page.getByLabel("Up to and including").fill("2001-01-01");
  await expect(app.main).toContainText("Nothing matches these filters.");
  await app.press("Clear filters");
  await page.getByLabel("Id or link").fill("LETTER");
  await expect(app.tableRows).toHaveText([/Heidebroek.*Other.*Op verzoek van de afzender.*#3001/]);

  await app.read(demo.origin, { record: String(number) });
  await expect(app.main).toContainText("It was redacted");
});

test("Feeds lists the copies, and finds an organisation by its name", async ({ app, page, startDemo }) => {
  const demo = await startDemo();
  await app.read(demo.origin);
  await app.home();
  await expect(app.tableRows).toHaveText([/Aggregator.*Up to date.*1 of 8 is behind/]);
  await page.getByLabel("Name, website or address").fill("gemeente heidebroek");
  await page.getByRole("link", { name: "Gemeente Heidebroek", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Gemeente Heidebroek");
  await app.upToDate();
});
