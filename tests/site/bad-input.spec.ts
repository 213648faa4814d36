import type { Fault } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { badGatewayFor } from "../support/gateway.ts";
import { VIEWS } from "../support/inspector.ts";
import { listen } from "../support/server.ts";

test("an address that is no feed says what was tried", async ({ app, page, keep }) => {
  const website = await keep(
    listen((_, response) => response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end("<!doctype html>Welkom")),
  );
  await app.enter(website.url);
  await expect(app.alert).toContainText(/No ORI feed was found.*Ask the griffie/);
  await expect(page.getByRole("list", { name: "Addresses tried" })).toContainText("A web page, not a feed");

  await website.stop();
  await app.press("Try again");
  await expect(app.alert).toContainText(/cannot be reached.*Check the address.*proxy.*local network.*Cross-Origin-Resource-Policy/);
  await app.enter("ftp://raad.example");
  await expect(app.alert).toContainText("Only http and https");
  await app.home();
  await expect(app.main).toContainText("You have no feeds yet.");
});

test("the old events API is named", async ({ app, keep }) => {
  const api = await keep(
    listen(({ url }, response) => {
      const status = url?.startsWith("/events") ? 200 : 404;
      response.writeHead(status, { "Access-Control-Allow-Origin": "*" }).end('{"results":[],"total":0,"offset":0}');
    }),
  );
  await app.enter(api.url);
  await expect(app.alert).toContainText(/old \/events API.*Ask the supplier/);
});

const INTERRUPTIONS: [Fault, RegExp][] = [
  ["html-for-json", /a web page instead of JSON.*maintenance or login page/],
  ["cut-off", /cut off halfway.*Try again/],
  ["cursor-loop", /goes round in circles.*Tell its supplier/],
  ["server-error", /HTTP 500.*Try again/],
  ["rate-limited", /asks for a pause.*Wait a little/],
];

for (const [fault, message] of INTERRUPTIONS) {
  test(`${fault} halfway is named, and costs the copy nothing`, async ({ app, page, startDemo }) => {
    const demo = await startDemo();
    await demo.setFault(fault, { beyond: 1500 });
    await app.follow(demo.origin);
    await expect(app.alert).toContainText(message);
    await expect(app.main).toContainText(/Your copy is intact.*Provisional/);
    expect(Number((await app.fact("Position").innerText()).replace(",", ""))).toBeGreaterThanOrEqual(1500);

    await demo.setFault(null);
    await page.reload();
    await app.holds(await demo.state());
  });
}

test("a gateway's error page halfway is not blamed on CORS", async ({ app, keep, startDemo }) => {
  let fails = true;
  const demo = await startDemo();
  await app.follow((await keep(badGatewayFor((url) => fails && url.includes("cursor="), demo.origin))).url);
  await expect(app.alert).toContainText(/probably has a fault or is under maintenance.*502/);
  fails = false;
  await app.press("Try now");
  await app.holds(await demo.state());
});

test("a browser that refuses locks is named", async ({ app, context }) => {
  const refusal = `navigator.locks.request = () => Promise.reject(new DOMException("", "SecurityError"));`;
  await context.route("**/ori-worker_loader.js", async (route) => route.fulfill({ contentType: "text/javascript", body: refusal + (await (await route.fetch()).text()) }));
  await app.follow("waterdam.example");
  await expect(app.alert).toContainText(/Web Locks: SecurityError.*private window/);
});

test("a passing fault is tried again by itself", async ({ app, startDemo }) => {
  const demo = await startDemo({ records: 200 });
  await demo.setFault("unavailable", { times: 1 });
  await app.follow(demo.origin);
  await expect(app.main).toContainText(/HTTP 503.*Next try in/);
  await app.holds(await demo.state());
});

test("after an expired cursor the history is read again, so no retraction is missed", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 500 });
  const letter = { organisation: "gm9001", id: "letter" };
  await demo.upsert({ ...letter, title: "Verdwenen brief" });
  await app.read(demo.origin);
  await app.press("Pause");
  await demo.delete({ ...letter, reason: "ingetrokken" });
  await demo.setFault("expired-cursors", { times: 2 });
  await app.press("Resume");
  await app.holds(await demo.state());
  await app.view("Retractions");
  await expect(app.tableRows.first()).toContainText("Document letter");
  await expect(page.getByRole("heading", { name: "Gone without a retraction" })).toBeHidden();
});

test("bad records are kept and marked, and the good ones are read", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 200, fault: "bad-record" });
  await app.read(demo.origin);
  await expect(app.fact("Position")).toHaveText("200");
  await app.view("Findings");
  await app.finding("record-schema").getByRole("link", { name: "See all 6 records in the log" }).click();
  await expect(app.logRows).toHaveCount(6);
  await app.logRows.filter({ hasText: "#102" }).click();
  await expect(app.main).toContainText(/departs from the contract.*storedAt is not a time with its zone/);
  await expect(page.getByRole("region", { name: "As published" })).toContainText("20260105");
});

test("a feed without a head has no made-up lag", async ({ app, startDemo }) => {
  await app.read((await startDemo({ records: 200, fault: "no-head" })).origin);
  await expect(app.fact("Head")).toHaveText("unknown");
  await expect(app.fact("Lag")).toHaveText("none");
});

test("a full quota stops the reading, which goes on once there is room", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 10_000 });
  const devtools = await page.context().newCDPSession(page);
  const origin = new URL(app.site.url).origin;
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1_500_000 });
  await app.follow(demo.origin);
  await expect(app.alert).toContainText(/The storage is full.*Free some space/);
  await app.view("Log");
  await expect(app.logRows.first()).toBeVisible();

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await app.view("Overview");
  await app.press("Try now");
  await app.holds(await demo.state());
});

test("hostile text stays text in every view", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 200, fault: "hostile-text" });
  const isInert = async (): Promise<void> => {
    await expect(app.main.locator("script, img, [href^='javascript:' i]")).toHaveCount(0);
    expect(await page.evaluate(() => "hostile" in window)).toBe(false);
  };
  await app.read(demo.origin);
  for (const view of VIEWS.filter((each) => each !== "Compare")) {
    await app.view(view);
    await expect(app.main).toContainText("window.hostile=1");
    await isInert();
  }
  await app.view("Log");
  await app.logRows.filter({ hasText: "window.hostile" }).filter({ hasText: "Document" }).first().click();
  await expect(app.fact("Web page")).toHaveText("javascript:window.hostile=1");
  await isInert();

  const marked = { organisation: "gm9001", id: "<img src=x onerror=window.hostile=1>" };
  await demo.upsert({ ...marked, title: "Brief" });
  await demo.redact({ ...marked, reason: "persoonsgegevens" });
  await app.trace(marked.id);
  await app.concludes(/^Gone/);
  await expect(page.getByRole("heading", { name: marked.id })).toBeVisible();
  await isInert();
  await app.view("Compare");
  const buffer = Buffer.from(`id;type;organisatie\n${marked.id};document;gm9001\n`);
  await page.getByLabel("Choose a file").setInputFiles({ name: "<img src=x>.csv", mimeType: "text/csv", buffer });
  await expect(app.main).toContainText(`Document ${marked.id}`);
  await isInert();
});

test("a file is refused while its reader cannot be loaded, and taken once it can", async ({ app, page, context, profile }) => {
  const choose = () => page.getByLabel("Choose a file").setInputFiles({ name: "a.json", mimeType: "", buffer: Buffer.from("{") });
  await page.addInitScript("delete Navigator.prototype.serviceWorker");
  await context.route("**/ori-worker-reader_bg.wasm", (route) => route.fulfill({ body: "" }), { times: 1 });
  await page.goto(`${app.site.url}?view=file&lang=en`);
  await choose();
  await expect(app.alert).toContainText("reload this page");
  await choose();
  await expect(app.alert).toContainText("stops halfway");
  profile.problems.length = 0;
});

test("a worker that cannot be loaded is reported", async ({ app, context, profile }) => {
  await context.route("**/ori-worker_bg.wasm", (route) => route.fulfill({ body: "" }));
  await app.home();
  await expect(app.alert).toContainText(/stopped working.*Reload the page/);
  // The error that was just shown.
  profile.problems.length = 0;
});
