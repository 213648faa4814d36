import { expect, test } from "../support/fixtures.ts";

test("330 sources are listed, and Haarlem's deleted document is nowhere", async (
  { withRelay, page, profile, openBesluitvorming },
) => {
  const [kept, deleted] = openBesluitvorming.names("haarlem", "Document");
  const app = await withRelay();
  await app.enter(openBesluitvorming.url);
  await app.upToDate();
  await app.view("Organisations");
  await expect(app.tableRows).toHaveCount(330);
  expect(openBesluitvorming.requests.filter((request) => request.includes("/export/"))).toEqual([]);

  await page.getByLabel("Find by name or code").fill("haarlem");
  const haarlem = page.getByRole("link", { name: "Haarlem", exact: true });
  await expect(app.tableRows.filter({ has: haarlem })).toContainText("Notubiz");
  await haarlem.click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Haarlem");
  await app.upToDate();
  await expect(app.fact("Records")).toHaveText("5");
  await expect(app.main).toContainText(/2 live resources.*1 retraction/);

  const exported = (await app.download(/the live resources \(NDJSON/)).join();
  expect([exported.includes(kept), exported.includes(deleted)]).toEqual([true, false]);
  await app.view("Published");
  await app.tableRows.getByRole("link").click();
  await expect(page.locator(".agenda li > p")).toContainText([/haarlem:43.*Retracted/, kept]);
  expect(await page.content()).not.toContain(`>${deleted}<`);
  await page.getByRole("searchbox").fill("https://api.notubiz.nl/document/43/1");
  await expect(page.locator(".items > li")).toHaveText([/haarlem:43.*Retracted.*Is it gone everywhere/]);
  await page.getByRole("searchbox").fill("");
  await app.view("Changes");
  await page.getByLabel("Since", { exact: true }).fill("2020-01-01");
  await expect(app.main).toContainText(/New \(2\).*Retracted \(1\)/);
  await app.view("Profile");
  await expect(app.fact("Content dated")).toHaveText("Jan 2025");
  await expect(app.main).toContainText(/Meeting: \d+ fields in 1 resource.*X-Next-Cursor/);
  await app.view("Log");
  await expect(app.logRows).toHaveCount(5);
  for (let row = 0; row < 5; row++) {
    await app.logRows.nth(row).click();
    await expect(page.getByRole("heading", { name: "Versions" })).toBeVisible();
    expect(await page.content()).not.toContain(deleted);
    await page.goBack();
  }
  // The deleted name is part of the service's own, which is in the site's code. So only as JSON may no cache have it.
  const stored = (name: string): string[] => [
    ...profile.filesHolding(name).filter((file) => !file.includes("Cache")),
    ...profile.filesHolding(JSON.stringify(name)),
  ];
  expect(stored(kept)).not.toEqual([]);
  await expect.poll(() => stored(deleted)).toEqual([]);
});

test("a source is found by its name, and Alkmaar's motions are readable", async (
  { withRelay, page, openBesluitvorming },
) => {
  const app = await withRelay();
  await app.enter(openBesluitvorming.url);
  await app.upToDate();
  await app.home();
  await expect(page.getByRole("link", { name: "Open OpenBesluitvorming" })).toBeVisible();
  await page.getByLabel("Domain, address or name").fill("alkmaar");
  await page.getByRole("link", { name: "Alkmaar", exact: true }).click();
  await app.view("Log");
  const motions = openBesluitvorming.names("alkmaar", "Motion").reverse();
  expect(motions).toHaveLength(2);
  await expect(app.logRows).toContainText(motions);
});

test("after takedowns and a purge, Haarlem holds what is live and no more", async ({ withRelay, profile, takedowns }) => {
  const [kept, takenDown] = ["haarlem:15000002", "Bezwaarschrift mevrouw Kanarie"];
  const app = await withRelay();
  await app.enter(takedowns.url);
  await app.upToDate();
  await app.read(takedowns.url, { only: "haarlem" });
  await expect(app.fact("Records")).toHaveText("16");
  await expect(app.main).toContainText(/8 live resources.*1 retraction/);

  const exported = (await app.download(/the live resources \(NDJSON/)).join();
  expect([exported.includes(kept), exported.includes(takenDown)]).toEqual([true, false]);
  expect(profile.filesHolding(kept)).not.toEqual([]);
  await expect.poll(() => profile.filesHolding(takenDown)).toEqual([]);
});
