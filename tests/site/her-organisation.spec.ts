// One organisation's views: in a feed of many, and as its council really publishes.
import { expect, test } from "../support/fixtures.ts";
import { Inspector, VIEWS } from "../support/inspector.ts";

const to = (id: string): object => ({ bronidentificatie: id });

test("her choice holds across views, search and exports, until she changes it", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 600 });
  for (const organisation of ["gm9001", "gm9002"]) await demo.upsert({ organisation, id: "brief", title: "Zwaluwdreef" });
  await app.read(demo.origin);
  await expect(app.verdict).toContainText("1 of the 8 organisations is not current");
  await page.getByRole("link", { name: "Gemeente Heidebroek" }).click();
  await expect(app.verdict).toContainText("Gemeente Heidebroek is current");
  await expect(app.main).not.toContainText("Waterdam");
  const exported = await app.download(/the live resources \(NDJSON/);
  expect(exported.filter((line) => !line.includes("gm9002"))).toEqual([]);
  await expect(app.main).toContainText(`${exported.length} live resources`);

  for (const view of VIEWS) await app.view(view);
  await app.view("Findings");
  await expect(app.main).toContainText("It covers only organisation gm9002");
  await expect(app.finding("organisation-stale")).toBeHidden();
  await page.getByRole("searchbox").fill("Zwaluwdreef");
  await expect(page.locator(".items > li")).toHaveText([/Heidebroek/]);
  expect(await app.download(/this list \(NDJSON/)).toHaveLength(1);
  await page.getByRole("link", { name: "All organisations" }).click();
  await expect(page.locator(".items > li")).toHaveCount(2);

  await app.read(demo.origin, { only: "gm9002" });
  await expect(app.verdict).toContainText("Gemeente Heidebroek is current");
  await app.view("Organisations");
  await expect(app.tableRows).toHaveText([/Heidebroek/]);
});

test("a feed of hundreds opens with totals, which lead to their organisations", async ({ app, page, startDemo }) => {
  await app.read((await startDemo({ organisations: 330 })).origin);
  const behind = page.getByRole("link", { name: /^\d+ Behind$/ });
  const count = parseInt(await behind.innerText());
  await expect(page.locator(".named li")).toHaveCount(Math.min(count, 8));
  await expect(page.getByRole("table", { name: "By supplier or feed" })).toContainText("Not named");
  await behind.click();
  await expect(app.tableRows).toHaveText(Array(count).fill(/Behind/));
});

test("on a phone every view starts on the first screen", async ({ app, page, council }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await app.read(council.url);
  for (const view of VIEWS) {
    await app.view(view);
    expect((await page.locator("#view").boundingBox())?.y, view).toBeLessThan(420);
  }
});

test("what was published since she last looked at Changes is unseen, in every tab", async ({ app, page, profile, startDemo }) => {
  const demo = await startDemo({ records: 300 });
  const changes = (inspector: Inspector) => inspector.page.locator(".items > li");
  const publish = (organisation: string, title: string) => demo.upsert({ organisation, id: title, title });
  await app.read(demo.origin, { view: "changes", since: "visit" });
  await expect(app.main).toContainText("Nothing changed in this period");

  // The window stays open, and nobody looks.
  await publish("gm9001", "Eerste");
  await publish("gm9002", "Tweede");
  await app.poll();
  await expect(changes(app)).toHaveCount(2);
  const second = new Inspector(await profile.newPage(), app.site);
  await second.page.clock.setFixedTime(Date.now() + 86_400_000);
  await second.read(demo.origin, { organisation: "gm9001" });
  await expect(second.main).toContainText("1 change not yet seen");

  await page.getByLabel("Organisation", { exact: true }).selectOption("gm9001");
  await expect(changes(app)).toHaveText([/Eerste/]);
  await app.press("Mark these as seen");
  await expect(second.main).toContainText("Nothing new");
  await second.read(demo.origin, { view: "changes", since: "visit" });
  await expect(changes(second)).toHaveText([/Tweede/]);
});

test("after an interrupted first read, what is old is not new", async ({ app, page, startDemo }) => {
  const demo = await startDemo();
  await demo.setFault("server-error", { beyond: 1500 });
  await app.follow(demo.origin, { view: "changes", since: "visit" });
  await expect(app.alert).toContainText("HTTP 500");
  await page.goto("about:blank");
  await demo.setFault(null);
  await demo.upsert({ organisation: "gm9001", id: "later", title: "Nagekomen stuk" });
  await app.read(demo.origin, { view: "changes", since: "visit" });
  await expect(page.locator(".items > li")).toHaveText([/Nagekomen stuk/]);
});

test("a cancelled meeting, sessions, a heading and a moved time are shown as such", async ({ app, page, council }) => {
  council.publish("Vergadering", "afgelast", { naam: "Extra raad", vergaderdatum: "2099-01-01", vergaderstatus: "Geannuleerd" });
  council.publish("Vergadering", "zaal", { naam: "Zaal 1", aanvang: "2026-01-06T18:30:00Z", hoofdvergadering: to("commissie") });
  council.publish("Vergadering", "zaal", { naam: "Zaal 1", aanvang: "2026-01-06T19:00:00Z", hoofdvergadering: to("commissie") });
  council.publish("Agendapunt", "p10", { agendapuntnaam: "Sluiting", volgnummer: "10", tussenkop: "Hamerstukken", vergadering: to("raad") });
  await app.read(council.url, { view: "published" });
  await expect(app.tableRows.first()).toContainText("Extra raad (cancelled)");
  await expect(app.tableRows.first()).not.toContainText("Upcoming");
  expect((await app.download(/this list \(CSV/))[1]).toContain("Extra raad (cancelled)");

  await page.getByRole("link", { name: "Commissie", exact: true }).click();
  await expect(app.main).not.toContainText("has no agenda");
  await page.getByRole("link", { name: "Zaal 1" }).click();
  await expect(app.main).toContainText("Part of Commissie");
  await app.read(council.url, { view: "published", key: "gm9201/Vergadering/raad" });
  await expect(page.getByRole("heading", { name: "Hamerstukken" })).toBeVisible();
  expect((await app.download(/the agenda \(CSV/))[1]).toMatch(/Raadsvergadering, 15 Jan 2026;Rietveen/);

  await app.read(council.url, { view: "changes", from: new Date(Date.now() - 86_400_000).toISOString().slice(0, 10) });
  council.publish("Vergadering", "commissie", { naam: "Commissie", aanvang: "2026-01-06T18:30:00Z" });
  await page.locator(".items > li", { hasText: /^.{0,30}Commissie Changed/ }).locator("summary").click();
  await expect(page.getByRole("row", { name: /^Start/ })).toContainText("06-01-2026 19:30");
});

test("the counts of a council that stopped run on until now, and a new name is taken over", async ({ app, page, council }) => {
  await app.read(council.url, { view: "profile" });
  const [lines, now] = [await app.download(/the counts \(CSV/), new Date()];
  expect(lines[0]).toContain("Organisation code;Organisation;Year;Month;");
  expect(lines.at(-1)).toContain(`;${now.getFullYear()};${now.getMonth() + 1};0`);

  council.name = "Groot Rietveen";
  await app.home();
  await expect(app.tableRows).toHaveText([/Groot Rietveen/]);
  await app.read(council.url, { view: "published" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Groot Rietveen");
  await expect(app.tableRows.first()).toContainText("Groot Rietveen");
});

test("the letter offers a point that the griffie may pass on", async ({ app, page, proefdorp }) => {
  await app.read((await proefdorp("meeting-without-documents")).url, { view: "findings" });
  await page.getByText("Letter to the supplier").click();
  await expect(page.getByRole("region", { name: "Letter to the supplier" })).toContainText("meeting-without-documents");
});

test("a report of 55 retractions opens with its verdict and totals, and prints short", async ({ app, page, profile, startDemo }) => {
  test.slow();
  const demo = await startDemo({ records: 100 });
  for (let count = 0; count < 55; count++) {
    const letter = { organisation: "gm9001", id: `brief-${count}` };
    await demo.upsert({ ...letter, title: "Brief" });
    await demo.redact({ ...letter, reason: "persoonsgegevens" });
  }
  await app.read(demo.origin, { view: "trace", organisation: "gm9001" });
  await app.press("Trace them all");
  await expect(page.locator("h3.headline")).toBeVisible({ timeout: 120_000 });
  const report = await profile.newPage();
  await report.setContent((await app.download(/^Report \(HTML\)$/)).join("\n"));
  await expect(report.getByRole("row", { name: /^Personal data/ })).toContainText(/5[5-9]/);
  const pages = (await report.pdf({ format: "A4" })).toString("latin1").match(/\/Type \/Page\b/g);
  expect(pages?.length).toBeLessThanOrEqual(4);
});
