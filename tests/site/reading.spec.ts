import { LETTER } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { Inspector } from "../support/inspector.ts";

test("a third party's feed shows its resources, its edit and its retraction", async ({ app, page, eemdal }) => {
  await app.read(eemdal.url);
  await app.holds({ head: 17, live: 14 });
  await expect(app.fact("Head")).toHaveText("17");
  await expect(app.fact("Lag")).toHaveText("0");

  await app.view("Retractions");
  await expect(app.tableRows).toHaveText([/om-39.*Deleted.*Withdrawn/]);

  await app.view("Log");
  await app.logRows.filter({ hasText: "#16" }).filter({ hasText: "Changed" }).filter({ hasText: "om-31" }).click();
  await expect(page.getByRole("table", { name: "Changed since #9" }).locator("ins").first()).toContainText("(gewijzigd)");
  await expect(page.getByRole("list", { name: "Versions" }).getByRole("listitem")).toHaveCount(2);
});

test("the aggregator is found from its bare domain, and followed", async ({ app, page, startDemo }) => {
  const demo = await startDemo();
  await app.enter(`localhost:${demo.port}`);
  await app.holds(await demo.state());
  await app.view("Feed");
  const steps = page.getByRole("list", { name: "Addresses tried" });
  await expect(steps).toContainText(/\.well-known\/ori-feed.*Points to one address.*Service document found/);

  await app.view("Retractions");
  await demo.upsert({ ...LETTER, title: "Brief" });
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  await expect(app.tableRows.first()).toContainText(/Document letter.*Redacted.*Personal data.*#3001/, { timeout: 30_000 });
});

test("a reload resumes from the cursor, and the copy opens without its server", async ({ app, page, startDemo }) => {
  const demo = await startDemo();
  await app.read(demo.origin);
  const cursor = await app.fact("Cursor").innerText();
  await page.goto("about:blank");
  await demo.upsert({ ...LETTER, title: "Nieuwe brief" });
  const [earlier, state] = [(await demo.requests()).length, await demo.state()];

  await page.goBack();
  await app.holds(state);
  const asked = (await demo.requests()).slice(earlier).map((url) => new URL(url));
  const cursors = asked.filter((url) => url.pathname.endsWith("/feed")).map((url) => url.searchParams.get("cursor"));
  expect(cursors[0]).toBe(cursor);
  expect(cursors).not.toContain(null);

  await demo.stop();
  await page.reload();
  await expect(app.alert).toContainText("The server cannot be reached.");
  await expect(app.main).toContainText(`${state.live.toLocaleString("en")} live resources`);
  await app.view("Log");
  await expect(app.logRows.first()).toContainText("Nieuwe brief");
});

test("every form of address leads to the same copy", async ({ app, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  const base = `${demo.origin}/ori/v1`;
  const resource = `${base}/organisaties/gm9001/vergaderingen/1`;
  for (const address of [` ${base}/feed?cursor=x `, `${demo.origin}/raad/agenda`, base, `${base}/snapshot`, resource]) {
    await app.enter(address);
    await app.upToDate();
  }
  await app.home();
  await expect(app.tableRows).toHaveCount(1);
});

test("a quick start says what it has not seen, and can read that later", async ({ app, startDemo }) => {
  const demo = await startDemo();
  await app.enter(demo.origin, { quickStart: true });
  await app.holds(await demo.state());
  await app.view("Retractions");
  await expect(app.main).toContainText("This copy started from the current state.");
  await expect(app.tableRows).toHaveCount(0);
  await app.press("Read the history too");
  await expect(app.tableRows.first()).toBeVisible();
  await app.view("Overview");
  await app.holds(await demo.state());
});

test("limited history is completed from the snapshot", async ({ app, startDemo }) => {
  const { heidebroek } = await startDemo();
  await app.read(heidebroek.origin);
  await app.holds(await heidebroek.state());
  await expect(app.main).toContainText("This feed does not keep its whole history.");
});

test("one organisation gets a copy of its own", async ({ app, page, startDemo }) => {
  const demo = await startDemo();
  await app.read(demo.origin, { view: "organisations" });
  const live = await app.tableRows.filter({ hasText: "gm9003" }).locator("[data-label='Live resources']").innerText();
  await app.tableRows.filter({ hasText: "gm9003" }).getByRole("link", { name: "open on its own" }).click();
  await expect(page.getByText("One organisation")).toBeVisible();
  await app.holds({ head: 3000, live: Number(live) });
  expect(await demo.requests()).toContainEqual(expect.stringContaining("organisatiecode=gm9003"));
});

test("one tab writes, the other follows and takes over", async ({ app, page, profile, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await app.read(demo.origin);
  const second = new Inspector(await profile.newPage(), app.site);
  await second.read(demo.origin, { view: "log" });
  await expect(second.main).toContainText("in another tab");

  await demo.upsert({ ...LETTER, title: "Eerste brief" });
  await second.poll();
  await expect(second.logRows.first()).toContainText("Eerste brief");
  await expect(app.fact("Position")).toHaveText("201");

  await page.close();
  await demo.upsert({ ...LETTER, title: "Tweede brief" });
  await expect(second.logRows.first()).toContainText("Tweede brief", { timeout: 30_000 });
  await expect(second.main).not.toContainText("in another tab");
});

test("a first read can be paused, and is provisional until it ends", async ({ app, startDemo }) => {
  const demo = await startDemo({ records: 8000, fault: "slow" });
  await app.follow(demo.origin);
  await expect(app.status).toHaveText("Reading…");
  await app.press("Pause");
  await expect(app.status).toHaveText("Paused");
  await expect(app.main).toContainText("Provisional");
  await expect(app.fact("Lag")).toHaveText(/[1-9]/);
  await demo.setFault(null);
  await app.press("Resume");
  await app.holds(await demo.state());
  await expect(app.main).not.toContainText("Provisional");
});

test("the status says up to date only when the view is", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await app.read(demo.origin, { view: "log" });
  await expect(app.logRows.first()).toContainText("#200");
  await app.press("Pause");
  await expect(app.status).toHaveText("Paused");
  await demo.upsert({ ...LETTER, title: "Laatste brief" });
  await page.evaluate(() => {
    // As with a large copy, whose answers come well after the news that it has changed.
    const post = Reflect.get(Worker.prototype, "postMessage") as (message: unknown) => void;
    Worker.prototype.postMessage = function (message: unknown) {
      setTimeout(() => post.call(this, message), 1000);
    };
  });
  const [shown] = await Promise.all([
    page.waitForFunction(() => document.querySelector("[role=status]")?.textContent === "Up to date" && document.body.innerText),
    app.press("Resume"),
  ]);
  expect(await shown.jsonValue()).toContain("Laatste brief");
});

test("showing a feed loads the page and the engine, and no other program", async ({ app, context, startDemo }) => {
  const loaded: string[] = [];
  context.on("request", (request) => {
    // The service worker keeps them all for later, and starts none.
    const program = request.serviceWorker() ? undefined : /[\w-]+(?=\.wasm)/.exec(request.url())?.[0];
    if (program) loaded.push(program);
  });
  await app.read((await startDemo()).origin);
  expect([...new Set(loaded)].sort()).toEqual(["ori-page_bg", "ori-worker_bg"]);
});

test("the example needs no network, and says that it is fictional", async ({ app, page, context }) => {
  const origins = new Set<string>();
  context.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(app.site.url);
  await page.getByRole("link", { name: "Probeer het voorbeeld" }).click();
  await expect(app.status).toHaveText("Bijgewerkt");
  await expect(page.locator("html")).toHaveAttribute("lang", "nl");
  await page.getByRole("link", { name: "English" }).click();
  await expect(page.getByText("Fictional example")).toBeVisible();
  await app.view("Organisations");
  await page.getByRole("link", { name: "waterdam.example" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Waterdam");
  await app.upToDate();
  expect([...origins]).toEqual([new URL(app.site.url).origin]);
});
