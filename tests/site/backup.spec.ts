import { readFileSync, writeFileSync } from "node:fs";
import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { Inspector } from "../support/inspector.ts";
import { Profile } from "../support/profile.ts";

const TRACED = { view: "trace", key: "gm9101/Informatieobject/blijven-hangen" };

interface Trace {
  tracedAt: string;
  earlier: { tracedAt: string }[];
}

test.describe.configure({ timeout: 120_000 });

test("a backup from the command line gives the same ledger and trace here", async ({ app, chain, commandLine }) => {
  const file = commandLine.path("copy.oribackup");
  const traced = await commandLine.run<Trace>("trace", chain.national, "blijven-hangen", "--retries=0");
  await commandLine.run("backup", chain.national, `--output=${file}`);

  await app.restore(file);
  await app.main.locator(".outcome").getByRole("link").click();
  await app.upToDate();
  expect(await app.ledger()).toEqual(await commandLine.run("export", chain.national, "--ledger", "--offline"));
  await app.follow(chain.national, TRACED);
  await app.concludes("Not gone everywhere");
  expect(await app.report()).toEqual(traced);
});

test("a backup from here gives the same ledger and trace on the command line", async ({ app, chain, commandLine }) => {
  const file = commandLine.path("copy.oribackup");
  await app.follow(chain.national, TRACED);
  await app.concludes("Not gone everywhere");
  const traced = (await app.report()) as unknown as Trace;
  await app.backUp(file);
  await expect(app.main).toContainText(/A later retraction cannot reach that file.*Backup made of \d+ records/);

  await commandLine.run("restore", file, "--offline");
  expect(await commandLine.run("export", chain.national, "--ledger", "--offline")).toEqual(await app.ledger());
  const again = await commandLine.run<Trace>("trace", chain.national, "blijven-hangen", "--retries=0");
  expect(again.earlier).toMatchObject([{ tracedAt: traced.tracedAt }]);
});

test("a copy that knows more is replaced only on request, and its retractions hold", async (
  { app, page, profile, startDemo, commandLine },
) => {
  const [demo, file] = [await startDemo({ records: 1500 }), commandLine.path("copy.oribackup")];
  const record = String(await demo.upsert({ ...LETTER, title: TITLE }));
  await app.read(demo.origin);
  await app.backUp(file);
  await app.view("Overview");
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  await app.poll();
  const state = await demo.state();
  await app.holds(state);
  // The writer is in another tab, and the feed cannot tell of the redact again.
  const second = new Inspector(await profile.newPage(), app.site);
  await demo.stop();

  await second.restore(file);
  await expect(second.main).toContainText(/knows more than the backup of .*: 1 record that the backup lacks/);
  await second.press("Keep my copy");
  await expect(app.fact("Position")).toHaveText(state.head.toLocaleString("en"));

  await second.restore(file);
  await second.press("Replace it with the backup");
  await expect(second.main).toContainText("is restored, from a backup of");
  await app.follow(demo.origin, { record });
  await expect(page.getByRole("heading", { name: "Versions" })).toBeVisible();
  expect(await page.content()).not.toContain(TITLE);
  await expect.poll(() => profile.filesHolding(TITLE)).toEqual([]);
});

test("a restored copy erases what was retracted since", async ({ app, profile, startDemo, commandLine }) => {
  const [demo, file] = [await startDemo({ records: 500 }), commandLine.path("copy.oribackup")];
  await demo.upsert({ ...LETTER, title: TITLE });
  await commandLine.run("sync", demo.origin);
  await commandLine.run("backup", demo.origin, `--output=${file}`);
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  await demo.setFault("unavailable");

  await app.restore(file);
  await expect(app.main).toContainText("is restored");
  expect(profile.filesHolding(TITLE)).not.toEqual([]);
  await demo.setFault(null);
  await expect.poll(() => profile.filesHolding(TITLE), { timeout: 60_000 }).toEqual([]);
});

test("a foreign, cut, damaged or newer file is refused, and the copy stays", async ({ app, startDemo, commandLine }) => {
  const [demo, file] = [await startDemo({ records: 500 }), commandLine.path("copy.oribackup")];
  await app.read(demo.origin);
  const ledger = await app.ledger();
  await app.backUp(file);
  const whole = readFileSync(file);
  const changed = (offset: number, bytes: number[]): Buffer =>
    Buffer.concat([whole.subarray(0, offset), Buffer.from(bytes), whole.subarray(offset + bytes.length)]);

  for (const [bytes, message] of [
    [Buffer.from("{}"), "This file is no backup of ORI Inspector."],
    [whole.subarray(0, -1), "the file ends too soon"],
    [changed(whole.length >> 1, [~whole[whole.length >> 1]]), "The backup is damaged."],
    [changed(whole.indexOf("\n") + 1, [9, ...Buffer.from("ORI"), ~9]), "made with a newer version"],
  ] as const) {
    writeFileSync(file, bytes);
    await app.restore(file);
    await expect(app.main).toContainText(message);
  }
  await app.read(demo.origin);
  expect(await app.ledger()).toEqual(ledger);
});

test("a backup of the example goes on in another browser", async ({ app, keep, commandLine }) => {
  const file = commandLine.path("copy.oribackup");
  await app.read("land.keten.example");
  const ledger = await app.ledger();
  await app.backUp(file);

  const profile = new Profile();
  await keep(Promise.resolve({ stop: () => profile.remove() }));
  const other = new Inspector(await profile.newPage(), app.site);
  await other.restore(file);
  await expect(other.main).toContainText("is restored");
  await other.read("land.keten.example");
  expect(await other.ledger()).toEqual(ledger);
});
