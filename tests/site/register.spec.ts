import { writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "../support/fixtures.ts";
import { stallingWhile } from "../support/gateway.ts";
import { Inspector } from "../support/inspector.ts";
import { Keyboard } from "../support/keyboard.ts";
import { serveCopyOfSite } from "../support/site.ts";

async function choose({ page }: Inspector, name: string, content: string | Buffer): Promise<void> {
  await page.getByLabel("Choose a file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

test("400 feeds are watched without being read", async ({ app, page, council }) => {
  test.slow();
  council.isBehind = (base) => base.endsWith("77");
  const keys = new Keyboard(page);
  await app.home();
  await keys.unfold("Add many feeds at once");
  const rows = Array.from({ length: 400 }, (_, number) => `Raad ${number};${council.url}/${number}/ori/`);
  await choose(app, "raden.csv", `Onze raden;\r\n;\r\nNAAM;URL\r\n${rows.join("\r\n")}\r\nZonderdam;volgt\r\n`);
  await expect(app.main).toContainText("400 addresses found in raden.csv. Check them, and choose Add them. Row 404 has no address");
  await keys.press("Add them");
  await expect(app.main).toContainText("400 added, 0 already listed, 0 failed.", { timeout: 120_000 });
  expect(council.requests.filter((request) => /snapshot|stream|feed\?(?!limit=1$)/.test(request))).toEqual([]);

  await page.reload();
  await expect(app.main).toContainText("400 feeds · 4 behind", { timeout: 30_000 });
  await expect(app.tableRows).toHaveCount(50);
  await keys.reach(page.getByLabel("Only those that need attention"));
  await page.keyboard.press("Space");
  await expect(app.tableRows).toHaveText(Array(4).fill(/Rietveen \d*77.*Not read yet.*Behind.*1 warning.*at most 8.*unknown.*kB/));
  expect((await keys.download("Download this list (CSV)")).toString().trim().split("\r\n")).toHaveLength(5);

  council.isBehind = () => false;
  await keys.press("Measure now");
  await expect(app.tableRows).toHaveCount(0, { timeout: 120_000 });
});

test("a list that was exported reads back, and what fails stays in the box", async ({ app, page, council }) => {
  const keys = new Keyboard(page);
  await app.home();
  await keys.unfold("Add many feeds at once");
  const box = page.getByLabel("Addresses, one to a line");
  await keys.type(box, `${council.url}/1/ori/\nwaterdam.example\nraadsinformatie.example only=gm9003\nZonderdam\nnergens.example`);
  await keys.press("Add them");
  await expect(app.main).toContainText("3 added, 0 already listed, 1 failed.");
  await expect(box).toHaveValue("nergens.example\nZonderdam\n");
  await page.reload();
  await expect(box).toHaveValue("nergens.example\n");
  await expect(app.tableRows).toHaveCount(3);
  const names = await app.tableRows.locator("th > a").allInnerTexts();

  for (const format of ["Excel", "CSV", "NDJSON"]) {
    const file = await keys.download(`Download this list (${format})`);
    await keys.press("Remove unread feeds");
    await keys.press("Remove");
    await expect(app.main).toContainText("You have no feeds yet");
    await box.clear();
    await choose(app, "list", file);
    await expect(app.main).toContainText("3 addresses found");
    await keys.press("Add them");
    await expect(app.main).toContainText("3 added");
    await expect(app.tableRows.locator("th > a")).toHaveText(names);
  }

  await choose(app, "names.txt", "Waterdam\nHeidebroek");
  await expect(app.alert).toContainText("This holds no domain or address.");
  await page.getByRole("link", { name: "Rietveen 1" }).click();
  await app.holds({ head: 8, live: 8 });
});

test("an unread feed that hangs holds up no other, and stays removed", async ({ app, page, council, keep }) => {
  let [hangs, unanswered] = [false, 0];
  const gateway = await keep(stallingWhile(() => hangs && ++unanswered > 0, council.url));
  const keys = new Keyboard(page);
  await app.home();
  await keys.unfold("Add many feeds at once");
  await keys.type(page.getByLabel("Addresses, one to a line"), `${gateway.url}/1/ori/`);
  await keys.press("Add them");
  await expect(app.main).toContainText("1 added");

  hangs = true;
  await keys.press("Measure now");
  await expect.poll(() => unanswered).toBeGreaterThan(0);
  await keys.press("Remove unread feeds");
  await keys.press("Remove");
  await expect(app.main).toContainText("You have no feeds yet");
  await page.getByLabel("Name, website or address").fill(`${council.url}/2/ori/`);
  await app.press("Inspect");
  await expect(app.status).toHaveText("Up to date");

  hangs = false;
  await app.home();
  await expect(app.tableRows).toHaveText([/Rietveen 2/]);
});

test("two feeds on one host are told apart, and Stop leaves the box to the user", async ({ app, page, council, keep }) => {
  const gateway = await keep(stallingWhile(() => true, council.url));
  await app.home();
  await page.getByText("Add many feeds at once").click();
  const box = page.getByLabel("Addresses, one to a line");
  await box.fill(`${council.url}/1/ori/\n${council.url}/2/ori/\n${gateway.url}/3/ori/`);
  await app.press("Add them");
  await expect(app.tableRows).toHaveText([/127\.0\.0\.1:\d+\/1\/ori/, /127\.0\.0\.1:\d+\/2\/ori/]);
  await expect(app.main).toContainText("2 of 3 looked up");
  await app.press("Stop");
  await expect(box).toHaveValue(`${gateway.url}/3/ori/\n`);
  await box.fill("waterdam.example");
  await gateway.stop();
  await app.press("Measure now");
  await expect(page.getByRole("button", { name: "Measure now" })).toBeVisible();
  await expect(box).toHaveValue("waterdam.example");
});

test("a site's default list is added once", async ({ page, keep }) => {
  const site = await keep(serveCopyOfSite());
  writeFileSync(path.join(site.folder, "feeds.txt"), "waterdam.example\nheidebroek.example\n");
  const app = new Inspector(page, site);
  await app.home();
  await expect(app.tableRows).toHaveText([/Heidebroek/, /Waterdam/]);
  await app.press(/^Remove the copy of .*Heidebroek/);
  await app.press("Remove the copy");
  await expect(app.tableRows).toHaveCount(1);

  writeFileSync(path.join(site.folder, "feeds.txt"), "waterdam.example\nheidebroek.example\nbron.keten.example\n");
  await page.reload();
  await expect(app.tableRows).toHaveText([/bron\.keten\.example/, /Waterdam/]);
});
