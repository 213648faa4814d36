// What may happen to a browser and its storage while the app runs.
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { Inspector } from "../support/inspector.ts";
import { DIST } from "../support/paths.ts";
import { Profile } from "../support/profile.ts";
import { serveSite } from "../support/site.ts";

const KILLS = 20;
const REDACT = { ...LETTER, reason: "persoonsgegevens" } as const;

/** Fractions between 0 and 1, by Park and Miller's generator. */
function seeded(seed: number): () => number {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** All that a copy holds, apart from when it saw what. */
async function heldBy(app: Inspector): Promise<string> {
  await app.view("Profile");
  const live = await app.download(/^Download the live resources \(NDJSON\)$/);
  await app.view("Retractions");
  const ledger = await app.download(/^Download the ledger \(NDJSON\)$/);
  return [...live, ...ledger.map((line) => line.replace(/"seenAt":"[^"]*"/, ""))].join("\n");
}

/** A sync asks for each page, and then its erasure starts the reader of Blobs. */
async function onStage(page: Page, begins: (stage: "page" | "erasure") => void): Promise<void> {
  // It would fetch that reader too.
  await page.addInitScript("delete Navigator.prototype.serviceWorker");
  page.context().on("request", (request) => {
    if (request.url().includes("/feed?")) begins("page");
    if (request.url().endsWith("blob-reader.js")) begins("erasure");
  });
}

test("a browser that is killed during sync or erasure resumes to the same copy", async ({ app, page, startDemo }) => {
  test.setTimeout(20 * 60_000);
  const demo = await startDemo({ records: 1990 });
  // A delete leaves the title in the history. On a later page than the title, it must be erased afterwards.
  await demo.upsert({ ...LETTER, title: TITLE });
  for (let other = 0; other < 300; other++) await demo.upsert({ ...LETTER, id: `other-${other}`, title: "Stuk" });
  await demo.delete(REDACT);

  const stages: { name: string; at: number }[] = [];
  await onStage(page, (name) => stages.push({ name, at: performance.now() }));
  await app.read(demo.origin);
  const erasure = stages.findIndex(({ name }) => name === "erasure");
  const moments = [...stages.slice(0, erasure + 1).map(({ at }) => at), performance.now()];
  const undisturbed = await heldBy(app);
  await page.close();

  const random = seeded(20_260_101);
  let killedWithTitleStored = 0;
  for (let round = 0; round < KILLS; round++) {
    const stage = round % 2 === 0 ? erasure : Math.floor(random() * erasure);
    const profile = new Profile();
    try {
      const doomed = await profile.newPage();
      let begun = 0;
      let reach = (): void => undefined;
      const reached = new Promise<void>((resolve) => (reach = resolve));
      await onStage(doomed, () => begun++ === stage && reach());
      await new Inspector(doomed, app.site).follow(demo.origin);
      await reached;
      // Squared, since a stage's writes come at its start.
      await sleep(random() ** 2 * (moments[stage + 1] - moments[stage]));
      await profile.kill();
      killedWithTitleStored += Number(profile.filesHolding(TITLE).length > 0);

      const resumed = new Inspector(await profile.newPage(), app.site);
      await resumed.read(demo.origin);
      await expect.poll(() => profile.filesHolding(TITLE), `round ${round}`).toEqual([]);
      expect((await heldBy(resumed)) === undisturbed, `round ${round} ends in the same copy`).toBe(true);
      expect(profile.problems).toEqual([]);
    } finally {
      await profile.remove();
    }
  }
  console.log(`${killedWithTitleStored} of ${KILLS} kills left the title to be erased`);
  expect(killedWithTitleStored).toBeGreaterThan(0);
});

test("a file that a killed browser had yet to delete goes at the next start", async ({ app, page, profile, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await demo.upsert({ ...LETTER, title: TITLE });
  await app.read(demo.origin);
  // While this tab has a handle on them, Chromium keeps the files of replaced Blobs.
  const holder = await profile.newPage();
  await holder.goto(`${app.site.url}icon.svg`);
  await holder.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) => new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("ori-inspector"));
    Object.assign(window, { blobs: await result(database.transaction("content").objectStore("content").getAll()) });
  });
  await demo.redact(REDACT);
  await app.poll();
  await app.holds(await demo.state());
  await page.goto(`${app.site.url}icon.svg`);
  await holder.close();
  // It notes that they can go, and then waits two seconds.
  await sleep(500);
  await profile.kill();
  test.skip(profile.filesHolding(TITLE).length === 0, "the kill came after the files had gone");

  await new Inspector(await profile.newPage(), app.site).home();
  await expect.poll(() => profile.filesHolding(TITLE)).toEqual([]);
});

test("a second tab finishes the first read when the writer closes halfway", async ({ app, page, profile, startDemo }) => {
  const demo = await startDemo({ records: 5000 });
  await demo.setFault("unavailable", { beyond: 2500 });
  await app.follow(demo.origin);
  await expect(app.fact("Position")).toHaveText("2,500");
  const second = new Inspector(await profile.newPage(), app.site);
  await second.follow(demo.origin);
  await expect(second.main).toContainText("in another tab");

  await page.close();
  await demo.setFault(null);
  await second.holds(await demo.state());
  const fromTheStart = (await demo.requests()).filter((url) => url.includes("/feed?") && !url.includes("cursor="));
  expect(fromTheStart).toHaveLength(1);
});

for (const how of ["by the browser", "by a script"]) {
  test(`storage that is cleared ${how} under a running page is reported, and read again`, async ({ app, page, startDemo }) => {
    const demo = await startDemo({ records: 200 });
    await demo.upsert({ ...LETTER, title: TITLE });
    await app.read(demo.origin, { view: "log" });
    await expect(app.main).toContainText(TITLE);

    if (how === "by a script") await page.evaluate(() => void indexedDB.deleteDatabase("ori-inspector"));
    else {
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Storage.clearDataForOrigin", { origin: new URL(app.site.url).origin, storageTypes: "all" });
    }
    await expect(app.alert).toContainText("storage was cleared");
    await expect(app.main).not.toContainText(TITLE);
    await app.press("Reload the page");
    await app.upToDate();
    await expect(app.main).toContainText(TITLE);
  });
}

test("a read that meets cleared storage leaves no empty database behind", async ({ app, page }) => {
  const folder = readdirSync(DIST).find((name) => name.startsWith("worker-"));
  await page.goto(`${app.site.url}icon.svg`);
  const reply = await page.evaluate((script) => {
    const reader = new Worker(script);
    reader.postMessage(["ori-inspector", "content", ["key"]]);
    return new Promise((resolve) => (reader.onmessage = (event) => resolve(event.data)));
  }, `${folder}/ori-worker-blob-reader.js`);
  expect(reply).toContain("AbortError");
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
});

test("a damaged segment is read again, and does not keep a retracted title", async ({ app, page, profile, startDemo }) => {
  const demo = await startDemo({ records: 1500 });
  const record = String(await demo.upsert({ ...LETTER, title: TITLE }));
  await app.read(demo.origin);
  await page.goto(`${app.site.url}icon.svg`);
  await profile.close();
  const bodies = profile.filesHolding(TITLE).map((file) => path.join(profile.folder, file));
  expect(bodies).not.toEqual([]);
  for (const file of bodies) writeFileSync(file, readFileSync(file).map((byte, at, all) => (at === all.length - 1 ? ~byte : byte)));

  const reopened = new Inspector(await profile.newPage(), app.site);
  await reopened.read(demo.origin, { record });
  await expect(reopened.page.getByRole("region", { name: "As published" })).toContainText(TITLE);
  await demo.redact(REDACT);
  await reopened.poll();
  await reopened.upToDate();
  await expect.poll(() => profile.filesHolding(TITLE)).toEqual([]);
  await reopened.view("Retractions");
  expect((await reopened.download(/^Download the ledger \(NDJSON\)$/)).at(-1)).toContain('"op":"redact"');
});

test("an old tab makes way for a release that upgrades the storage", async ({ app, profile, startDemo }) => {
  await app.read((await startDemo({ records: 200 })).origin);
  const later = await profile.newPage();
  await later.goto(`${app.site.url}icon.svg`);
  await later.evaluate(() => new Promise((resolve) => (indexedDB.open("ori-inspector", 999).onsuccess = resolve)));
  await expect(app.alert).toContainText(/There is a new version.*Reload the page/);
});

test("an old tab whose files have left the server lets a new tab erase", async ({ keep, page, profile, startDemo }) => {
  const host = mkdtempSync(path.join(tmpdir(), "ori-host-"));
  await keep(Promise.resolve({ stop: () => rm(host, { recursive: true }) }));
  cpSync(DIST, host, { recursive: true });
  // As where a browser has no service worker. With one, the old tab keeps its files.
  await rm(path.join(host, "service-worker.js"));
  const [demo, site] = [await startDemo({ records: 1500 }), await keep(serveSite(host))];
  await demo.upsert({ ...LETTER, title: TITLE });
  const old = new Inspector(page, site);
  await old.read(demo.origin);

  const [folder, index] = [readdirSync(host).filter((name) => name.startsWith("worker-"))[0], path.join(host, "index.html")];
  renameSync(path.join(host, folder), path.join(host, "worker-next"));
  writeFileSync(index, readFileSync(index, "utf8").replace(folder, "worker-next"));
  const fresh = new Inspector(await profile.newPage(), site);
  await fresh.read(demo.origin);
  await expect(fresh.main).toContainText("in another tab");

  await demo.redact(REDACT);
  await expect(old.alert).toContainText("There is a new version", { timeout: 30_000 });
  await fresh.holds(await demo.state());
  await expect.poll(() => profile.filesHolding(TITLE)).toEqual([]);
});
