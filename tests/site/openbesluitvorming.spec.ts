import { expect, test } from "../support/fixtures.ts";

test("330 sources are listed, and Haarlem's deleted document is nowhere", async (
  { withRelay, page, profile, openBesluitvorming },
) => {
  const [kept, deleted] = openBesluitvorming.names("haarlem", "Document");
  const app = await withRelay();
  await app.enter(openBesluitvorming.url);
  await app.upToDate();
  await app.view("Organisations");
  await expect(app.main).toContainText("330 organisations");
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
  await page.getByRole("searchbox").fill(`${openBesluitvorming.elsewhere}/api.notubiz.nl/document/43/1`);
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
  await page.getByLabel("Name, website or address").fill("alkmaar");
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

test("Haarlem's takedown is still named by its meeting, and its withdrawn letter is held", async ({ withRelay, page, takedowns }) => {
  test.setTimeout(150_000);
  const app = await withRelay();
  await app.enter(takedowns.url);
  await app.upToDate();
  await app.read(takedowns.url, { only: "GM0392", view: "changes", from: "2020-01-01" });
  await app.trace("15000001");
  await app.concludes("Not gone everywhere");
  await expect(app.tableRows.first().locator("td strong")).toHaveText(["Still there", "Gone", "Gone", /./, "Still there", "Gone"]);
  await app.check();
  await expect(app.finding("withdrawn-but-held")).toContainText("haarlem:15000002");
  await expect(app.finding("retracted-still-named")).toContainText("haarlem:1502813");
  await app.view("Published");
  await expect(app.main).toContainText("Raadsvergadering Haarlem (cancelled)");
  expect(await page.content()).not.toContain("Kanarie");

  await app.read(takedowns.url, { only: "Waterschap Limburg" });
  await app.trace("doc-42");
  await app.concludes("Not gone everywhere");
  await expect(app.main).toContainText("Its address still gives the content.");
});

test("Houten fails with its reason, Weesp leads to Amsterdam, and Dongen is nobody's fault", async ({ withRelay, page, takedowns }) => {
  const app = await withRelay();
  await app.enter(takedowns.url);
  await app.upToDate();
  await app.view("Organisations");
  await expect(app.tableRows.first()).toContainText(/Houten.*Import fails.*iBabs blocks requests/);
  await page.getByLabel("Find by name or code").fill("'s-Gravenhage");
  await expect(app.tableRows).toContainText(["Den Haag"]);

  await app.read(takedowns.url, { only: "weesp" });
  await expect(app.verdict).toContainText("Weesp no longer exists");
  await page.getByRole("link", { name: "Open Amsterdam" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Amsterdam");

  await app.follow(takedowns.url, { only: "Dongen" });
  await expect(app.alert).toContainText("does not import it yet");
  await expect(app.alert).not.toContainText("supplier");

  await app.follow(takedowns.url, { only: "Bergen" });
  await expect(app.alert).toContainText("More than one organisation");
  await expect(page.getByRole("link", { name: /^Bergen/ })).toHaveCount(2);
});

test("the example aggregator shows a failing source, a gap and a takedown that left its page image", async ({ app, page }) => {
  await app.home();
  await page.getByRole("link", { name: "See what a national aggregator keeps" }).click();
  await expect(page.locator(".named li").filter({ hasText: "Haperen" })).toContainText("Import fails");
  await app.read("besluitenbank.example", { only: "Gatendam", view: "findings" });
  await expect(app.finding("period-missing")).toContainText("Gatendam");
  await app.read("besluitenbank.example", { only: "Lekkerveen" });
  await app.trace("bezwaar");
  await app.concludes("Not gone everywhere");
  await expect(app.main).toContainText(/1 still gives it.*4 days, but it can still be had there: 10 days so far/);
});
