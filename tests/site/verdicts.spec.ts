// No view says that all is well about what it has not seen.
import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { failingFor } from "../support/gateway.ts";

const LEAK = "Retracted or personal content is still public";

test.describe.configure({ timeout: 120_000 });

test("a leak that a trace found comes first on Overview, in Retractions and in the list", async ({ app, page, chain, startDemo }) => {
  await app.read((await startDemo({ records: 200 })).waterdam.origin);
  await app.read(chain.national);
  await expect(app.main).toContainText("has not been held against all of them");
  await expect(app.main).not.toContainText("blijven-hangen");
  await app.trace("blijven-hangen");
  await app.concludes("Not gone everywhere");

  for (const view of ["Overview", "Retractions"] as const) {
    await app.view(view);
    await expect(page.locator("#view h2:not(.hidden)").first()).toContainText(/^Retracted or personal content.* is still public/);
    await expect(page.locator(".points li").first()).toContainText(`still at ${new URL(chain.regional).host}`);
  }
  await app.home();
  await expect(app.tableRows.first()).toContainText(LEAK);
});

test("an aggregator's Overview offers to check its chain, and then shows the missed redact", async ({ app, page }) => {
  await app.read("raadsinformatie.example");
  await app.press("Check the chain");
  await expect(app.verdict).toContainText("is still public", { timeout: 60_000 });
  await expect(page.getByRole("button", { name: "Check the chain" })).toBeHidden();
});

test("a second retraction gets a trace of its own", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await demo.upsert({ ...LETTER, title: TITLE });
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  const route = { view: "trace", key: "gm9001/Informatieobject/letter" };
  await app.read(demo.origin, route);
  await app.concludes(/^Gone/);

  await demo.upsert({ ...LETTER, title: "Tweede versie" });
  await demo.delete({ ...LETTER, reason: "ingetrokken" });
  await app.read(demo.origin, route);
  await app.concludes(/history/);
  await expect(page.locator("section", { hasText: "Its retractions" }).getByRole("listitem")).toHaveCount(2);
});

test("a live document is located in every feed", async ({ app, page, chain }) => {
  await app.read(chain.national);
  await app.trace("blijvend");
  await page.getByRole("link", { name: "Where is it now?" }).click();
  await app.concludes("It is in 3 of 3 feeds.");
  await expect(app.tableRows.first().locator("td strong").first()).toHaveText("There");
  await page.reload();
  await app.concludes("It is in 3 of 3 feeds.");
});

test("a period's result keeps its period after Back and in another language", async ({ app, page, chain }) => {
  await app.read(chain.national, { view: "trace", from: "2020-01-01" });
  await app.press("Trace them all");
  await expect(page.locator("h3.headline")).toContainText("not complete", { timeout: 90_000 });
  await page.getByRole("link", { name: "Document blind" }).click();
  await app.concludes(/Deleted without cause/);
  await page.goBack();
  await expect(app.main).toContainText(/From 1 Jan\w* 2020/);
  expect(JSON.stringify(await app.report())).toMatch(/"period":\{[^}]*"from":"20(19-12-31|20-01-01)/);
  await page.getByText("Nederlands").click();
  await expect(app.main).toContainText(/Vanaf 1 jan\S* 2020/);
});

test("during an outage, Changes and the list of feeds say since when nothing is known", async ({ app, page, keep, startDemo }) => {
  let isDown = false;
  const gateway = await keep(failingFor(() => isDown, (await startDemo({ records: 200 })).waterdam.origin));
  await app.read(gateway.url);
  await app.home();
  await expect(app.tableRows).toContainText(["Up to date"]);

  isDown = true;
  await app.press("Measure now");
  await expect(app.tableRows).toContainText(["HTTP 500"], { timeout: 45_000 });
  await page.reload();
  await expect(app.tableRows).toContainText(["HTTP 500"]);
  await expect(app.tableRows).not.toContainText(["Up to date"]);

  await app.follow(gateway.url, { view: "changes" });
  await expect(app.main).toContainText(/What has happened since .* is not known/, { timeout: 45_000 });
});

test("a service document that fails leaves freshness unknown, although the feed works", async ({ app, keep, startDemo }) => {
  let isDown = false;
  const gateway = await keep(failingFor((url) => isDown && /v1\/?$/.test(url), (await startDemo({ records: 200 })).waterdam.origin));
  await app.read(gateway.url);
  isDown = true;
  await app.follow(gateway.url);
  await expect(app.main).toContainText("how current the feed is has been unknown since", { timeout: 45_000 });
  await expect(app.verdict).toContainText("stands now is not known");
});
