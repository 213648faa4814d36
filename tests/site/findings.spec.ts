import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "../support/fixtures.ts";
import { ROOT } from "../support/paths.ts";
import { checkOnCommandLine, outcomes, type Report } from "../support/report.ts";

const RULES = [...readFileSync(path.join(ROOT, "docs/rules.md"), "utf8").matchAll(/^### `(.+)`$/gm)].map(([, id]) => id);
/** Plain HTTP is no fault on loopback, and a page cannot read a feed without CORS headers. Both have a test below. */
const APART = ["insecure-transport", "cors-missing"];
/** These show only to the first reader, and the command line's own tests have them. */
const ONCE = ["retry-after-missing", "feed-restarted", "late-insert", "history-rewritten"];
const STATUS: Partial<Record<string, string>> = { "cursor-stalled": "Reading has stopped", "ended-early": "The feed stops short" };

/** The counts and the examples, without what follows the clock. */
function found(report: Report): object[] {
  return outcomes(report).findings.map((finding) => ({ ...finding, examples: finding.examples.map((each) => ({ ...each, note: "" })) }));
}

test("the site finds what the command line finds, for every rule", async ({ app, page, proefdorp }) => {
  test.setTimeout(600_000);
  expect(RULES.length).toBeGreaterThan(60);
  const devtools = await page.context().newCDPSession(page);
  for (const rule of RULES.filter((rule) => !APART.includes(rule))) {
    // Or every load would follow all the feeds before it.
    await page.goto(`${app.site.url}icon.svg`);
    await devtools.send("Storage.clearDataForOrigin", { origin: new URL(app.site.url).origin, storageTypes: "indexeddb" });
    const feed = await proefdorp(rule);
    await app.follow(feed.url, { view: "findings" });
    await expect(app.status).toHaveText(STATUS[rule] ?? "Up to date", { timeout: 30_000 });
    await app.press("Check thoroughly");
    await expect(page.getByRole("button", { name: "Check again" })).toBeVisible({ timeout: 30_000 });
    // A page cannot tell an absent header from a hidden one.
    const expected = rule === "retry-after-missing" ? [] : [rule];
    const report = await app.report();
    expect.soft(report.findings.map((finding) => finding.rule)).toEqual(expected);
    if (!ONCE.includes(rule)) expect.soft(found(report)).toEqual(found(await checkOnCommandLine(feed.url)));
  }
});

test("what a browser cannot observe is not checked, and all else is the same", async ({ app, proefdorp }) => {
  const { url } = await proefdorp("none");
  await app.read(url);
  await app.check();
  const [site, native] = [outcomes(await app.report()), outcomes(await checkOnCommandLine(url))];
  const hidden = site.unchecked.filter(({ reason }) => reason.includes("The browser hides"));
  expect(hidden.map(({ rule }) => rule)).toEqual(["endpoint-deprecated"]);
  expect({ ...site, unchecked: site.unchecked.filter((each) => !hidden.includes(each)) }).toEqual({
    ...native,
    passed: native.passed.filter(({ rule }) => rule !== "endpoint-deprecated"),
  });
});

test("the relay sees missing CORS headers, and the example plain HTTP", async ({ withRelay, proefdorp }) => {
  const app = await withRelay();
  await app.enter((await proefdorp("cors-missing")).url);
  await app.upToDate();
  await app.check();
  await expect(app.finding("cors-missing")).toBeVisible();
  await app.read("insecure-transport.proefdorp.example", { view: "findings" });
  await expect(app.finding("insecure-transport")).toBeVisible();
});

test("a finding leads to its record, and shows in the log and the lists", async ({ app, page, proefdorp }) => {
  await app.read((await proefdorp("record-mismatch")).url);
  await expect(page.locator(".points li")).toHaveText([/Error · 1 case/]);
  await app.view("Findings");
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("This feed breaks its promises on 1 point.");
  await app.finding("record-mismatch").getByRole("link", { name: "Record #5" }).click();
  await expect(app.main).toContainText(/Verordening op de marktgelden.*Error: .*data\.organisatie/);
  await page.goBack();
  await page.getByRole("link", { name: "See the record in the log" }).click();
  await expect(app.logRows).toHaveText([/#5.*Error/]);
  await app.view("Organisations");
  await expect(app.tableRows.filter({ hasText: "1 error" })).toHaveText([/Toetsveen/]);
  await app.home();
  await expect(app.tableRows).toHaveText([/1 error/]);
});

test("a finding outlasts a reload, and is shown as fixed after a repair", async ({ app, page, proefdorp }) => {
  const { url } = await proefdorp("filter-case");
  await app.read(url);
  await app.check();
  await page.reload();
  await expect(app.finding("filter-case")).toBeVisible();
  await fetch(`${url}/_demo/mend`, { method: "POST", headers: { "Content-Type": "application/json" }, body: "{}" });
  await app.upToDate();
  await app.press("Check again");
  await expect(page.locator("details", { hasText: "Fixed (1)" })).toContainText("filter-case");
  await expect(app.finding("filter-case")).toHaveCount(0);
});

test("a new finding appears by itself, and no report holds its content", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  const letter = { organisation: "gm9001", id: "<img src=x onerror=window.hostile=1>" };
  await app.read(demo.origin, { view: "findings" });
  await demo.upsert({ ...letter, title: "Brief van Quispelaar, BSN 111222333" });
  await demo.delete({ ...letter, reason: "persoonsgegevens" });
  await app.poll();
  await expect(app.finding("possible-bsn")).toContainText(/New.*<img src=x.*\*{9}/);
  await page.getByText("Letter to the supplier").click();
  await expect(page.getByRole("region", { name: "Letter to the supplier" })).toContainText("personal-data-not-redacted");
  await expect(page.getByRole("link", { name: "Open in your mail program" })).toHaveAttribute("href", /^mailto:beheer@/);
  const report = (await app.download(/^Report \(HTML\)$/)).join("\n");
  for (const text of [await page.content(), report, JSON.stringify(await app.report())]) {
    expect(text).not.toMatch(/Quispelaar|111222333/);
  }
  await page.goto("about:blank");
  await page.setContent(report);
  await expect(page.getByText(letter.id).first()).toBeVisible();
  await expect(page.locator("img, script, link")).toHaveCount(0);
});

test("a restarted feed can be read anew", async ({ app, proefdorp }) => {
  await app.read((await proefdorp("feed-restarted")).url, { view: "findings" });
  await app.press("Check thoroughly");
  await expect(app.finding("feed-restarted")).toBeVisible({ timeout: 30_000 });
  await app.press("Read it anew");
  await app.upToDate();
  await expect(app.finding("feed-restarted")).toHaveCount(0);
  await app.view("Log");
  await expect(app.logRows.filter({ hasText: "Former numbering" }).first()).toContainText("Content erased");
});

test("a saved page can be chosen or dropped, and is not stored", async ({ app, page, profile, proefdorp }) => {
  const answer = await fetch(`${(await proefdorp("hash-stale")).url}/ori/v1/feed`);
  const text = (await answer.text()).replaceAll("Nota parkeren", "Quispelaar");
  await app.home();
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "page.json"));
    return data;
  }, text);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await expect(app.finding("hash-stale")).toContainText("Record #8");
  await page.getByText(/^Not checked/).click();
  await expect(page.getByText("This needs the server")).toBeVisible();
  expect(profile.filesHolding("Quispelaar")).toEqual([]);

  await page.getByLabel("Choose a file").setInputFiles({ name: "a.json", mimeType: "", buffer: Buffer.from(text.slice(0, 500)) });
  await expect(app.alert).toContainText(/stops halfway.*Save the answer/);
  await expect(app.finding("hash-stale")).toHaveCount(0);
});
