import { readFileSync, writeFileSync } from "node:fs";
import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { stallingAfter } from "../support/gateway.ts";
import { checkOnCommandLine, outcomes, type Report } from "../support/report.ts";
import { textsIn } from "../support/workbook.ts";

test.describe.configure({ timeout: 120_000 });

test("reads a feed without CORS headers, and still has the copy after a restart", async ({ desktop, startDemo }) => {
  const demo = await startDemo({ records: 500, fault: "no-cors" });
  await demo.upsert({ ...LETTER, title: TITLE });
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  const { live } = await demo.state();
  await desktop.start();
  await desktop.enter(`127.0.0.1:${demo.port}`);
  await desktop.shows("Up to date");
  await desktop.view("Retractions");
  await desktop.shows("Document letter");

  await desktop.quit();
  await demo.stop();
  await desktop.start();
  await desktop.click(`127.0.0.1:${demo.port}`);
  await desktop.shows(`${live} live resources`);
  await desktop.shows("The server cannot be reached.");
  await desktop.view("Retractions");
  await desktop.shows("Document letter");
});

test("the example is read from its own worker", async ({ desktop }) => {
  await desktop.start();
  await desktop.enter("raadsinformatie.example");
  await desktop.shows("Up to date");
  await desktop.shows("Waterdam");
});

test("a redacted title leaves the app's files", async ({ desktop, startDemo }) => {
  const demo = await startDemo({ records: 500 });
  await demo.upsert({ ...LETTER, title: TITLE });
  await desktop.start();
  await desktop.enter(demo.origin);
  await desktop.shows("Up to date");
  await desktop.view("Log");
  await desktop.click(TITLE);
  await desktop.shows("As published");
  expect(desktop.filesHolding(TITLE)).not.toEqual([]);

  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  await desktop.shows("This resource was retracted later");
  await desktop.shows("Up to date");
  expect(await desktop.text()).not.toContain(TITLE);
  await expect.poll(() => desktop.filesHolding(TITLE)).toEqual([]);
  await desktop.quit();
  expect(desktop.filesHolding(TITLE)).toEqual([]);
});

test("after a kill in a first sync, the start page alone erases", async ({ desktop, keep, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await demo.upsert({ ...LETTER, title: TITLE });
  const deleted = await demo.deleteAmidFiller({ ...LETTER, reason: "persoonsgegevens" });
  const gateway = await keep(stallingAfter(deleted, demo.origin));
  await desktop.start();
  await desktop.enter(gateway.url);
  await desktop.view("Retractions");
  await desktop.shows("Document letter");
  expect(desktop.filesHolding(TITLE)).not.toEqual([]);
  await Promise.all([desktop.quit("SIGKILL"), gateway.stop()]);

  await desktop.start();
  await expect.poll(() => desktop.filesHolding(TITLE), { timeout: 40_000 }).toEqual([]);
});

test("an export asks where to go, and leaves nothing behind", async ({ desktop, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await desktop.start();
  await desktop.enter(demo.origin);
  await desktop.shows("Up to date");
  await desktop.click("NDJSON");

  const lines = (await desktop.saveAs("chosen.ndjson")).trim().split("\n");
  expect(lines).toHaveLength((await demo.state()).live);
  await expect.poll(() => desktop.filesHolding(lines.slice(0, 2).join("\n"))).toEqual(["chosen.ndjson"]);
});

test("follows a case, hands over its dossier, and screens a document", async ({ desktop, chain, commandLine }) => {
  await desktop.start();
  await desktop.enter(chain.national);
  await desktop.shows("Up to date");
  await desktop.view("Trace");
  await desktop.click("Trace them all");
  await desktop.click("Document blijven-hangen");
  await desktop.click("Download a dossier");
  const dossier = desktop.chooseFile("dossier.zip");
  await expect.poll(() => commandLine.run("verify", dossier)).toHaveProperty("intact", true);
  await desktop.click("Follow as a case");
  await desktop.shows("Retracted, and still public");

  await desktop.click("ORI Inspector");
  await desktop.click("Verify a dossier");
  await desktop.upload("Choose a file", dossier);
  await desktop.shows("The dossier is intact");

  writeFileSync(commandLine.path("brief.txt"), "BSN 999990019");
  await desktop.click("ORI Inspector");
  await desktop.click("Screen documents before you publish");
  await desktop.upload("Choose files", commandLine.path("brief.txt"));
  await desktop.shows("1 document needs a look");
});

test("restores a backup of the command line, and saves one that it restores", async ({ desktop, startDemo, commandLine }) => {
  const [demo, given] = [await startDemo({ records: 500 }), commandLine.path("given.oribackup")];
  await commandLine.run("sync", demo.origin);
  await commandLine.run("backup", demo.origin, `--output=${given}`);
  const ledger = await commandLine.run("export", demo.origin, "--ledger", "--offline");
  await desktop.start();
  await desktop.click("Restore a backup");
  await desktop.upload("Choose a backup", given);
  await desktop.shows("is restored");
  await desktop.enter(demo.origin);
  await desktop.shows("Up to date");

  await desktop.view("Feed");
  await desktop.click("Download a backup");
  const saved = desktop.chooseFile("saved.oribackup");
  await commandLine.run("remove", "--all");
  await expect.poll(() => commandLine.run("restore", saved, "--offline")).toHaveProperty("records");
  expect(await commandLine.run("export", demo.origin, "--ledger", "--offline")).toEqual(ledger);
});

test("makes a workbook", async ({ desktop, council }) => {
  await desktop.start();
  await desktop.enter(council.url);
  await desktop.shows("Up to date");
  await desktop.click("Excel");
  const file = desktop.chooseFile("chosen.xlsx");
  await expect(() => expect(textsIn(readFileSync(file))).toContain("Motie financiën")).toPass({ timeout: 30_000 });
});

test("notifies of a new retraction, and of an organisation that falls behind", async ({ desktop, council }) => {
  council.redact("007");
  const notified = await desktop.watchNotifications();
  await desktop.start();
  await desktop.enter(council.url);
  await desktop.shows("Up to date");
  await expect.poll(() => council.listening).toBe(1);
  council.redact("17249647");
  await expect.poll(notified).toContain('"New retraction at Rietveen"');

  council.isBehind = () => true;
  // The service document is read again after a minute.
  await expect.poll(notified, { timeout: 90_000 }).toContain('"Rietveen has fallen behind"');
  expect(notified().match(/member=Notify/g)).toHaveLength(2);
  expect(notified()).not.toContain("Quispelaar");
});

test("a check gives what the command line gives, headers included", async ({ desktop, proefdorp }) => {
  await desktop.start();
  for (const rule of ["cors-missing", "retracted-file-reachable", "stream-mismatch"]) {
    const { url } = await proefdorp(rule);
    await desktop.click("Start");
    await desktop.enter(url);
    await desktop.shows("Up to date");
    await desktop.view("Findings");
    await desktop.click("Check thoroughly");
    await desktop.shows("Check again");
    await desktop.click("Report (JSON)");
    const report = JSON.parse(await desktop.saveAs(`${rule}.json`)) as Report;
    expect(report.findings.map((finding) => finding.rule)).toEqual([rule]);
    expect(outcomes(report)).toEqual(outcomes(await checkOnCommandLine(url)));
  }
});

test("links leave the window, and the page can reach nothing else", async ({ desktop, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await desktop.start();
  await desktop.enter(demo.origin);
  await desktop.shows("Up to date");
  await desktop.view("Feed");
  await desktop.click(`${demo.origin}/ori/v1/snapshot`);
  await expect.poll(() => desktop.opened()).toBe(`${demo.origin}/ori/v1/snapshot\n`);
  await desktop.driver.executeScript("location.href = arguments[0]", `${demo.origin}/elsewhere`);
  await expect.poll(() => desktop.opened()).toContain("/elsewhere");
  await desktop.shows("Up to date");

  const attempt = (code: string): Promise<string> =>
    desktop.driver.executeAsyncScript(`${code}.then(() => "allowed", String).then(arguments[0])`);
  expect(await attempt(`fetch("${demo.origin}/ori/v1/?direct")`)).toContain("TypeError");
  expect(await attempt(`__TAURI_INTERNALS__.invoke("plugin:dialog|save", { options: {} })`)).toContain("not allowed");
  expect((await demo.requests()).filter((url) => /direct|elsewhere/.test(url))).toEqual([]);
});

test("a link in a feed cannot steer to a private address", async ({ desktop, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await desktop.start();
  // In WebKit, a page that is left before its engine has started keeps the next one waiting.
  await desktop.enter("proefdorp.example");
  await desktop.shows("Up to date");
  await desktop.driver.executeScript("location.search = arguments[0]", `?lang=en&feed=${demo.origin}`);
  await desktop.shows("This leads to an address on a private network or on this device.");
  expect(await demo.requests()).toEqual([]);
});

test("there is one instance, and it remembers its window", async ({ desktop }) => {
  const windows = (): string[] =>
    desktop.xdotool("search", "--sync", "--onlyvisible", "--name", "ORI Inspector").trim().split("\n");
  const size = (): string => desktop.xdotool("getwindowgeometry", windows()[0]);
  await desktop.start();
  expect(await desktop.startAnother()).toBe(0);
  expect(windows()).toHaveLength(1);

  desktop.xdotool("windowsize", "--sync", windows()[0], "900", "640");
  await expect.poll(() => desktop.driver.executeScript("return innerHeight")).toBe(640);
  desktop.xdotool("windowfocus", "--sync", windows()[0]);
  await expect.poll(() => desktop.driver.executeScript("return document.hasFocus()")).toBe(true);
  desktop.xdotool("windowunmap", windows()[0], "windowmap", windows()[0]);
  await expect.poll(() => desktop.filesHolding('"height": 640')).not.toEqual([]);
  await desktop.quit();
  await desktop.start();
  await expect.poll(size).toContain("900x640");
});

test("traces a retraction, draws the chain and compares", async ({ desktop, chain }) => {
  await desktop.start();
  await desktop.enter(chain.national);
  await desktop.shows("Up to date");
  await desktop.view("Trace");
  await desktop.click("Trace them all");
  await desktop.shows("6 of 11 retractions are not complete");
  await desktop.click("Document blijven-hangen");
  await desktop.shows("It stopped here");
  await expect.poll(() => desktop.filesHolding("Voorbeeld (blijven-hangen)")).toEqual([]);
  await desktop.view("Chain");
  await desktop.shows("Bronhouder");
  await desktop.view("Compare");
  await desktop.click("Read the snapshot");
  await desktop.shows("No differences");
});
