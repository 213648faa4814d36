import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { stallingAfter } from "../support/gateway.ts";
import { LINKS, type View, VIEWS } from "../support/inspector.ts";
import { feedLink, serveSite } from "../support/site.ts";

const RETRACTION = { ...LETTER, reason: "persoonsgegevens" } as const;

test.describe.configure({ timeout: 240_000 });

test("a feed is found, read, checked and traced, and its copy outlasts a restart", async ({ firefox, keep, startDemo }) => {
  const [demo, site] = [await startDemo(), await keep(serveSite())];
  await demo.upsert({ ...LETTER, title: "Brief" });
  await demo.redact(RETRACTION);
  const live = `${(await demo.state()).live.toLocaleString("en")} live resources`;
  await firefox.visit(`${site.url}?lang=en`);
  await firefox.type("main form input", demo.origin);
  await firefox.upToDate();
  await firefox.shows("main", live);

  const open = async (view: View): Promise<void> => {
    const [group, own] = LINKS[view];
    await firefox.click(".tabs a", group);
    await firefox.click(".subtabs a", own);
    await firefox.shows(".subtabs [aria-current]", own);
  };
  for (const view of VIEWS) {
    await open(view);
    await expect.poll(() => firefox.text("#view .loading")).toBe("");
    expect(await firefox.text("#view .notice.bad [role=alert]"), view).toBe("");
  }
  await open("Findings");
  await firefox.click("button", "Check thoroughly");
  await firefox.shows("main", "Check again");
  await open("Trace");
  await firefox.type("#view form input", LETTER.id);
  await firefox.shows("h3.headline", "Gone");

  await Promise.all([firefox.close(), demo.stop()]);
  await firefox.visit(feedLink(site, demo.origin));
  await firefox.shows("main", live);
});

test("the example is read from its own worker", async ({ firefox, keep }) => {
  await firefox.visit(feedLink(await keep(serveSite()), "raadsinformatie.example"));
  await firefox.upToDate();
  await firefox.shows("main", "Waterdam");
});

for (const arrival of ["by polling", "in the first sync"]) {
  test(`after a redact a title that came ${arrival} is nowhere`, async ({ firefox, keep, startDemo }) => {
    const [demo, site] = [await startDemo({ records: 1500 }), await keep(serveSite())];
    if (arrival === "by polling") await firefox.visit(feedLink(site, demo.origin)).then(() => firefox.upToDate());
    const record = String(await demo.upsert({ ...LETTER, title: TITLE }));
    await firefox.visit(feedLink(site, demo.origin, { record }));
    await firefox.shows("main", TITLE);
    expect(firefox.filesHolding(TITLE)).not.toEqual([]);

    await demo.redact(RETRACTION);
    await firefox.shows("main", "This resource was retracted later");
    await firefox.upToDate();
    expect(await firefox.text("html")).not.toContain(TITLE);
    await expect.poll(() => firefox.filesHolding(TITLE)).toEqual([]);
    await firefox.close();
    expect(firefox.filesHolding(TITLE)).toEqual([]);
  });
}

test("after a kill in a first sync, the start page alone erases", async ({ firefox, keep, startDemo }) => {
  const [demo, site] = [await startDemo({ records: 200 }), await keep(serveSite())];
  await demo.upsert({ ...LETTER, title: TITLE });
  const gateway = await keep(stallingAfter(await demo.deleteAmidFiller(RETRACTION), demo.origin));
  await firefox.visit(feedLink(site, gateway.url, { view: "retractions" }));
  await firefox.shows("tbody", "Document letter");
  expect(firefox.filesHolding(TITLE)).not.toEqual([]);
  await Promise.all([firefox.kill(), gateway.stop()]);

  await firefox.visit(`${site.url}?lang=en`);
  await expect.poll(() => firefox.filesHolding(TITLE), { timeout: 40_000 }).toEqual([]);
});
