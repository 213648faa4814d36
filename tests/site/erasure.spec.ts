import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { Inspector, VIEWS } from "../support/inspector.ts";

for (const operation of ["redact", "delete"] as const) {
  // A polled record joins a small last segment. One from the first sync lies in a full one, which erasure rewrites.
  for (const arrival of ["by polling", "in the first sync"]) {
    test(`after a ${operation} a title that came ${arrival} is nowhere`, async ({ app, page, profile, startDemo }) => {
      const demo = await startDemo({ records: 1500 });
      if (arrival === "by polling") await app.read(demo.origin);
      const number = await demo.upsert({ ...LETTER, title: TITLE });
      await demo.upsert({ ...LETTER, title: `${TITLE} (herzien)` });
      await app.read(demo.origin, { view: "log" });
      await app.logRows.filter({ hasText: `${TITLE} (herzien)` }).click();
      await expect(page.getByRole("region", { name: "As published" })).toContainText(TITLE);
      expect(profile.filesHolding(TITLE)).not.toEqual([]);

      await demo[operation]({ ...LETTER, reason: "persoonsgegevens" });
      await app.poll();
      await expect(app.main).toContainText("This resource was retracted later");
      await app.upToDate();
      await expect.poll(() => profile.filesHolding(TITLE)).toEqual([]);

      expect(await page.content()).not.toContain("Quispelaar");
      await app.read(demo.origin, { record: String(number) });
      await expect(page.getByRole("heading", { name: "Content erased" })).toBeVisible();
      for (const view of VIEWS) {
        await app.view(view);
        if (view === "Log") await expect(app.logRows.filter({ hasText: "Content erased" }).first()).toBeVisible();
        if (view === "Retractions") await expect(app.tableRows.first()).toContainText("letter");
        expect(await page.content()).not.toContain("Quispelaar");
      }
      await profile.close();
      expect(profile.filesHolding(TITLE)).toEqual([]);
    });
  }
}

test("a tab that only follows lets go of it too", async ({ app, profile, startDemo }) => {
  const demo = await startDemo({ records: 1500 });
  const record = String(await demo.upsert({ ...LETTER, title: TITLE }));
  await app.read(demo.origin);
  const follower = new Inspector(await profile.newPage(), app.site);
  await follower.read(demo.origin, { record });
  await expect(follower.main).toContainText(TITLE);

  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  await app.poll();
  await expect(follower.main).toContainText("This resource was retracted later");
  await expect(follower.main).not.toContainText(TITLE);
  await expect.poll(() => profile.filesHolding(TITLE)).toEqual([]);
});

test("removing a copy removes its content", async ({ app, profile, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await demo.upsert({ ...LETTER, title: TITLE });
  await app.read(demo.origin, { view: "log" });
  await expect(app.logRows.first()).toContainText(TITLE);
  expect(profile.filesHolding(TITLE)).not.toEqual([]);

  await app.home();
  await app.press(/^Remove the copy of/);
  await app.press("Remove the copy");
  await expect(app.main).toContainText("You have no feeds yet.");
  await expect.poll(() => profile.filesHolding(TITLE)).toEqual([]);
});

test("a redact that one copy reads also leaves a paused copy of one organisation", async ({ app, profile, startDemo }) => {
  const demo = await startDemo({ records: 500 });
  await demo.upsert({ ...LETTER, title: TITLE });
  await app.read(demo.origin, { only: LETTER.organisation });
  await app.press("Pause");
  const whole = new Inspector(await profile.newPage(), app.site);
  await whole.read(demo.origin);
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  await whole.poll();
  await whole.holds(await demo.state());
  await expect.poll(() => profile.filesHolding(TITLE)).toEqual([]);
});

test("a BSN is masked until it is asked for", async ({ app, page, council }) => {
  const number = "999990019";
  council.document("bezwaar", `Bezwaar, BSN ${number}`);
  await app.read(council.url);
  expect((await app.download(/the live resources \(CSV/)).join()).toContain("BSN *********");
  expect((await app.download(/the live resources \(NDJSON/)).join()).toContain(number);
  await expect(app.alert).toContainText("1 record in this file may hold a BSN");
  for (const view of VIEWS) {
    await app.view(view);
    await expect(app.main.locator(".loading")).toHaveCount(0);
    expect(await page.content(), view).not.toContain(number);
  }
  await app.view("Findings");
  await expect(page.locator("article.finding").first()).toContainText(/Leak.*possible-bsn/);

  await app.view("Log");
  await app.logRows.filter({ hasText: "Bezwaar, BSN *********" }).click();
  await expect(page.getByRole("region", { name: "As published" })).toContainText("*********");
  expect(await page.content()).not.toContain(number);
  await app.press("Show it");
  await expect(page.getByRole("region", { name: "As published" })).toContainText(number);
});
