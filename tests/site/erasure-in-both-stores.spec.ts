import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { Inspector } from "../support/inspector.ts";
import { STORES } from "../support/profile.ts";

const REDACT = { ...LETTER, reason: "persoonsgegevens" } as const;
const SOON = { timeout: 40_000 };

test.describe.configure({ timeout: 120_000 });

for (const store of STORES) {
  test.describe(store, () => {
    test.use({ store });

    test("a title leaves the files while two tabs stay open", async ({ app, profile, startDemo }) => {
      const demo = await startDemo({ records: 1500 });
      const record = String(await demo.upsert({ ...LETTER, title: TITLE }));
      await app.read(demo.origin);
      const second = new Inspector(await profile.newPage(), app.site);
      await second.read(demo.origin, { record });
      await expect(second.main).toContainText(TITLE);
      const files = profile.filesHolding(TITLE);
      expect([files.length > 0, files.some((file) => file.includes(".blob"))]).toEqual([true, store === "LevelDB"]);

      await demo.redact(REDACT);
      await app.poll();
      await expect(second.main).toContainText("This resource was retracted later");
      await expect.poll(() => profile.filesHolding(TITLE), SOON).toEqual([]);
      await second.view("Log");
      await expect(second.logRows.first()).toBeVisible();
    });

    test("after a kill in a first sync, the start page alone erases", async ({ app, profile, startDemo }) => {
      const demo = await startDemo({ records: 200 });
      await demo.upsert({ ...LETTER, title: TITLE });
      // The delete comes a page after the title, and a page that never arrives comes after that.
      const deleted = await demo.deleteAmidFiller(REDACT);
      await app.page.context().route(/\/feed\?cursor=/, async (route) => {
        const answer = await route.fetch();
        const { records } = (await answer.json()) as { records: { sequenceNumber: number }[] };
        if (records[0].sequenceNumber <= deleted) await route.fulfill({ response: answer });
      });
      await app.follow(demo.origin, { view: "retractions" });
      await expect(app.tableRows.filter({ hasText: "letter" })).toBeVisible();
      expect(profile.filesHolding(TITLE)).not.toEqual([]);
      await Promise.all([profile.kill(), demo.stop()]);

      await new Inspector(await profile.newPage(), app.site).home();
      await expect.poll(() => profile.filesHolding(TITLE), SOON).toEqual([]);
    });
  });
}
