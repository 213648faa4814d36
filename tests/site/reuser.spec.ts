// A reuser's jobs: by keyboard alone, from the start page to what they take away.
import { expect, test } from "../support/fixtures.ts";
import type { Inspector } from "../support/inspector.ts";
import { Keyboard } from "../support/keyboard.ts";
import type { Report } from "../support/report.ts";
import { textsIn } from "../support/workbook.ts";

async function arrive(app: Inspector, address: string): Promise<Keyboard> {
  const keys = new Keyboard(app.page);
  await app.home();
  await keys.type(app.page.getByLabel("Name, website or address"), `${address}\n`);
  await app.upToDate();
  return keys;
}

const linesOf = (file: Buffer): string[] => file.toString().trim().split(/\r?\n/);
const commandIn = async (app: Inspector, name: string): Promise<string> =>
  /'(http[^']+)'/.exec(await app.page.getByRole("region", { name, exact: true }).innerText())?.[1] ?? "";

test("what is in it, and how do I begin?", async ({ app, page, council }) => {
  const keys = await arrive(app, council.url);
  await keys.follow("See the profile, and how to build on this feed");
  await expect(app.fact("Content dated")).toHaveText("Mar 2024 to Jan 2026");
  await expect(app.fact("Licence")).toContainText("publicdomain/zero");
  await expect(page.getByRole("table", { name: "By type" }).getByRole("row")).toHaveText([/3$/, /3$/, /2$/]);
  await expect(page.getByRole("row", { name: /^2025/ })).toContainText("Nothing from this year");
  await expect(app.main).toContainText("Silent for 21 months: Apr 2024 to Dec 2025");
  expect(linesOf(await keys.download("Download the counts (CSV)"))).toContain("gm9201;Rietveen;2026;1;7");

  await keys.unfold("1 unknown field");
  await expect(page.getByRole("row", { name: /^kleur/ })).toHaveText(/Not in the contract\s*1\s*33%/);
  expect(linesOf(await keys.download("Download the fields (CSV)"))).toContain("Informatieobject;titel;required;3;3");

  const onward = await commandIn(app, "Cursor");
  council.document("later", "Nagekomen stuk");
  expect(await (await fetch(onward)).json()).toMatchObject({ records: [{ data: { titel: "Nagekomen stuk" } }] });
});

test("what do records look like?", async ({ app, page, council }) => {
  council.document("0042", "Motie cultuur");
  const keys = await arrive(app, council.url);
  await keys.follow("Technical");
  await keys.follow("Log");
  await keys.type(page.getByLabel("Id contains"), "0042");
  await expect(app.logRows).toHaveCount(2);
  const numbers = linesOf(await keys.download("Download this list (NDJSON)")).map((line) => (JSON.parse(line) as { sequenceNumber: number }).sequenceNumber);
  expect(numbers).toEqual([9, 6]);
  await keys.follow(/Motie cultuur/);
  await expect(app.main.locator("ins").first()).toHaveText("cultuur");
  expect(await (await fetch(await commandIn(app, "Fetch it yourself"))).text()).toContain("Motie cultuur");
});

test("can I trust it?", async ({ app, proefdorp }) => {
  const keys = await arrive(app, (await proefdorp("redact-incomplete")).url);
  await keys.follow("Checks");
  await keys.press("Check thoroughly");
  await expect(app.page.getByRole("button", { name: "Check again" })).toBeVisible({ timeout: 30_000 });
  const report = JSON.parse((await keys.download("Report (JSON)")).toString()) as Report;
  expect(report.findings.map((finding) => finding.rule)).toEqual(["redact-incomplete"]);
});

test("how far behind am I?", async ({ app, page, council }) => {
  const keys = await arrive(app, council.url);
  await keys.follow("Service document and lag");
  await keys.type(page.getByLabel("Paste its cursor"), "3\n");
  await expect(app.main).toContainText(/Lag of this cursor: (at most )?5\./);

  // The stream's signal, since the next poll is half a minute away.
  await expect.poll(() => council.listening).toBe(1);
  council.document("later", "Nagekomen stuk");
  await expect(app.fact("Position")).toHaveText("9", { timeout: 10_000 });
  await keys.press("Pause");
  await expect.poll(() => council.listening).toBe(0);
});

test("does the aggregator match the source?", async ({ app, page, chain }) => {
  const keys = await arrive(app, chain.source);
  await keys.follow("Checks");
  await keys.follow("Compare");
  await keys.type(page.getByLabel("Its domain or address"), `${chain.regional}\n`);
  await app.concludes("3 differences; 2 equal.");
  expect(textsIn(await keys.download("Download this list (Excel)"))).toEqual(expect.arrayContaining(["retractedButHeld", "blijven-hangen"]));
});

test("can I take it with me, however long it is?", async ({ app, page, startDemo }) => {
  test.slow();
  const demo = await startDemo({ records: 12_000 });
  const [keys, { live }] = [await arrive(app, demo.origin), await demo.state()];
  const [workbook] = await Promise.all([
    keys.download("Download the live resources (Excel)"),
    // At every frame, since the progress may show for less than an assertion's pause.
    page.waitForFunction((progress) => document.body.innerText.includes(progress), `of ${live.toLocaleString("en")} rows`),
  ]);
  expect(textsIn(workbook).filter((text) => /^gm9\d+$/.test(text))).toHaveLength(live);
  expect(linesOf(await keys.download("Download the live resources (NDJSON)"))).toHaveLength(live);
  expect(linesOf(await keys.download("Download the live resources (CSV)"))).toHaveLength(live + 1);
});

test("a long export keeps the order of its list", async ({ app, startDemo }) => {
  const demo = await startDemo({ records: 5200 });
  await app.read(demo.origin, { view: "log" });
  const numbers = (await app.download(/\(NDJSON\)$/)).map((line) => (JSON.parse(line) as { sequenceNumber: number }).sequenceNumber);
  expect(numbers.length).toBeGreaterThan(5000);
  expect(numbers).toEqual([...numbers].sort((left, right) => right - left));
});
