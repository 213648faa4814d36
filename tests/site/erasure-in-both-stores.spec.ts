import { LETTER } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { stallingAfter } from "../support/gateway.ts";
import { Inspector } from "../support/inspector.ts";
import { STORES } from "../support/profile.ts";

// Nothing in it repeats, so compression leaves it readable. SQLite cuts a frame into pages, which the scanner cannot join.
const TITLE = "Xqzjkvwy";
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

    test("after a kill in a first sync, the start page alone erases", async ({ app, keep, profile, startDemo }) => {
      const demo = await startDemo({ records: 200 });
      await demo.upsert({ ...LETTER, title: TITLE });
      // The delete comes a page after the title, and a page that never arrives comes after that.
      const deleted = await demo.deleteAmidFiller(REDACT);
      const gateway = await keep(stallingAfter(deleted, demo.origin));
      await app.follow(gateway.url, { view: "retractions" });
      await expect(app.tableRows.filter({ hasText: "letter" })).toBeVisible();
      expect(profile.filesHolding(TITLE)).not.toEqual([]);
      await Promise.all([profile.kill(), gateway.stop()]);

      await new Inspector(await profile.newPage(), app.site).home();
      await expect.poll(() => profile.filesHolding(TITLE), SOON).toEqual([]);
    });
  });
}
