import { readFileSync } from "node:fs";
import { expect, test } from "../support/fixtures.ts";

test.describe.configure({ timeout: 120_000 });

test("a dossier of the site verifies on the command line, and in the site only while no byte has changed", async (
  { app, page, chain, commandLine },
) => {
  await app.read(chain.national, { view: "trace" });
  await app.press("Trace them all");
  await app.concludes(/not complete/);
  const verdict = await page.locator("#swept").innerText();
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Download a dossier")]);
  const file = commandLine.path("dossier.zip");
  await download.saveAs(file);
  const fingerprint = await app.main.getByText(/^[0-9a-f]{64}$/).innerText();
  expect(await commandLine.run("verify", file, `--fingerprint=${fingerprint}`)).toMatchObject({ intact: true, dossier: { verdict } });

  await app.home();
  await page.getByRole("link", { name: "Verify a dossier" }).click();
  await page.getByLabel("Choose a file").setInputFiles(file);
  await expect(app.main).toContainText("its files agree with its own checksums");
  await expect(page.getByRole("heading", { name: verdict })).toBeVisible();
  const field = page.getByLabel("The fingerprint that its maker recorded");
  await field.fill(fingerprint.toUpperCase());
  await expect(app.main).toContainText("it is the one with this fingerprint");
  for (const [typed, answer] of [[fingerprint.slice(1), "That is no fingerprint"], ["0".repeat(64), "This is not the dossier"]]) {
    await field.fill(typed);
    await expect(app.main).toContainText(answer);
    await expect(page.getByRole("heading", { name: verdict })).toBeHidden();
  }

  await field.fill("");
  const bytes = readFileSync(file);
  bytes[bytes.indexOf("data/report.html") + 200] ^= 1;
  await page.getByLabel("Choose a file").setInputFiles({ name: "dossier.zip", mimeType: "", buffer: bytes });
  await expect(app.main).toContainText("not as it was made");
  await expect(app.main).toContainText("data/report.html");
  await page.getByLabel("Choose a file").setInputFiles({ name: "brief.zip", mimeType: "", buffer: Buffer.from("Brief") });
  await expect(app.main).toContainText("Choose the dossier's own ZIP");
});

test("one of the command line opens in the site, and one retraction has a dossier too", async ({ app, page, chain, commandLine }) => {
  const file = commandLine.path("theirs.zip");
  await commandLine.write(file, "trace", chain.national, "blijven-hangen");
  await page.goto(`${app.site.url}?lang=en&view=verify`);
  await page.getByLabel("Choose a file").setInputFiles(file);
  await expect(page.getByRole("heading", { name: "Not gone everywhere" })).toBeVisible();

  await app.read(chain.national);
  await app.trace("blijven-hangen");
  const [download] = await Promise.all([page.waitForEvent("download"), app.press("Download a dossier")]);
  expect(await commandLine.run("verify", await download.path())).toMatchObject({ intact: true, dossier: { grade: "fault" } });
});
