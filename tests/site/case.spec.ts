import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";

test.describe.configure({ timeout: 120_000 });

test("a case goes from where it is, through the requests, to a fact sheet, and closes by itself", async (
  { app, page, profile, startDemo },
) => {
  const demo = await startDemo({ records: 500 });
  await demo.upsert({ ...LETTER, title: TITLE });
  await app.read(demo.origin, { view: "trace", part: "locate", key: "gm9001/Informatieobject/letter" });
  await app.press("Follow as a case");
  await app.concludes("Not retracted yet");
  await expect(page.locator(".holders .card")).toHaveCount(2);
  await page.getByText(`Request to ${new URL(demo.waterdam.origin).host}`).click();
  await expect(app.main.getByText("retract it with a redact")).toBeVisible();

  await page.getByLabel("Case number").fill("<b>Z-17</b>");
  await page.getByLabel("Discovered").fill("2026-03-29T14:30");
  await page.getByLabel(`Request sent to ${new URL(demo.origin).host}`).fill("2026-03-29T15:00");
  await app.press("Save");
  await expect(app.main.getByText("Saved.")).toBeVisible();
  await page.reload();
  await expect(page.getByLabel("Discovered")).toHaveValue("2026-03-29T14:30");
  const address = page.url();

  await app.view("Overview");
  await expect(app.main.getByRole("link", { name: "To the case: Case: Document letter" })).toBeVisible();
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  await app.poll();
  await expect(app.main.getByRole("link", { name: /^To the case/ })).toBeHidden({ timeout: 60_000 });

  await page.goto(address);
  await app.concludes(/^Gone/);
  const sheet = (await app.download(/^Download the fact sheet$/)).join();
  for (const part of ["&lt;b&gt;Z-17", "29 Mar 2026, 14:30", "29 Mar 2026, 15:00", "Time public, at most"]) expect(sheet).toContain(part);
  expect(sheet).not.toContain(TITLE);
  await expect.poll(() => profile.filesHolding(TITLE)).toEqual([]);
});

test("one that is closed by hand is not called gone, and can be taken up again in another tab", async ({ app, page, profile, chain }) => {
  await app.read(chain.national);
  await app.trace("blijven-hangen");
  await app.press("Follow as a case");
  await app.concludes("Retracted, and still public");
  await expect(page.getByText(`Request to ${new URL(chain.regional).host}`).first()).toBeVisible();
  await app.press("Stop following it");
  await app.concludes("No longer followed, and not seen gone");

  const second = await profile.newPage();
  await second.goto(page.url());
  await second.getByRole("button", { name: "Take it up again" }).click();
  await app.concludes("Retracted, and still public");
  await page.getByRole("link", { name: /^Back to/ }).click();
  await expect(page.getByRole("region", { name: "Cases" })).toContainText("Document blijven-hangen");
});

test("removing a copy says that it has an open case", async ({ app, page, chain }) => {
  await app.read(chain.national);
  await app.trace("blijven-hangen");
  await app.press("Follow as a case");
  await app.concludes("Retracted, and still public");
  await app.home();
  await app.press(new RegExp(`^Remove the copy of ${new URL(chain.national).host}`));
  await expect(page.getByRole("dialog")).toContainText("You also lose a case that is not closed yet");
});
