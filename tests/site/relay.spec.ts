import { readFileSync } from "node:fs";
import { expect, test } from "../support/fixtures.ts";
import { ROOT } from "../support/paths.ts";
import { listen } from "../support/server.ts";
import { recommendedHeaders } from "../support/site.ts";

test("without a relay a blocked feed is explained", async ({ app, startDemo }) => {
  await app.enter((await startDemo({ records: 200, fault: "no-cors" })).origin);
  await expect(app.alert).toContainText(/CORS.*desktop app.*command line.*ori-inspector serve.*Allow-Origin/);
});

test("the page finds the relay, uses it only where needed, and says so", async ({ withRelay, startDemo }) => {
  const [app, demo] = [await withRelay(), await startDemo({ records: 500, fault: "no-cors" })];
  await app.enter(demo.origin);
  await app.holds(await demo.state());
  await expect(app.main).toContainText("through the relay");
  await app.enter(demo.waterdam.origin);
  await app.holds(await demo.waterdam.state());
  await expect(app.main).not.toContainText("through the relay");
});

test("a link cannot steer the relay to a private address; typing it can", async ({ withRelay, startDemo }) => {
  const [app, demo] = [await withRelay(), await startDemo({ records: 200, fault: "no-cors" })];
  await app.follow(demo.origin);
  await expect(app.alert).toContainText(/private network.*type it yourself/);
  await app.press("Inspect");
  await app.upToDate();
});

test("a hosted relay keeps to its list", async ({ withRelay, startDemo }) => {
  const demo = await startDemo({ records: 200, fault: "no-cors" });
  await demo.waterdam.setFault("no-cors");
  const app = await withRelay(`--allow-host=${new URL(demo.origin).host}`);
  await app.read(demo.origin);
  await app.enter(demo.waterdam.origin);
  await expect(app.alert).toContainText(/not allowed to contact this server.*administrator/);
});

test("another site cannot use the relay, and remote HTML does not run on it", async ({ withRelay, page, keep }) => {
  let fetched = 0;
  const remote = await keep(
    listen(({ url }, response) => {
      if (url === "/evil") fetched++;
      response.writeHead(200, { "Content-Type": "text/html" }).end("<script>window.hostile = 1</script>");
    }),
  );
  const app = await withRelay();
  const relay = `${app.site.url}relay?${new URLSearchParams({ url: `${remote.url}/evil`, typed: "127.0.0.1" }).toString()}`;
  const ask = (init: RequestInit): Promise<string | null> =>
    page.evaluate(([url, init]) => fetch(url, init).then((answer) => answer.headers.get("Content-Type"), String), [relay, init] as const);

  await page.goto(remote.url);
  expect(await ask({ headers: { "X-Ori-Relay": "1" } })).toContain("TypeError");
  await ask({ mode: "no-cors" });
  expect((await page.goto(relay))?.status()).toBe(403);
  expect(await page.evaluate(() => "hostile" in window)).toBe(false);
  expect(fetched).toBe(0);

  await app.home();
  expect(await ask({ headers: { "X-Ori-Relay": "1" } })).toBe("application/octet-stream");
  expect(fetched).toBe(1);
});

test("`serve` and the manual have the headers that the site recommends", async ({ withRelay }) => {
  const { headers } = await fetch((await withRelay()).site.url);
  const recommended = recommendedHeaders();
  expect(recommended[0]).toEqual(["Content-Security-Policy", expect.stringContaining("default-src 'none'")]);
  expect(recommended.map(([name]) => [name, headers.get(name)])).toEqual(recommended);
  const manual = readFileSync(`${ROOT}/docs/hosting.md`, "utf8");
  const usualCaching = /set \$caching (\S+);/.exec(manual)?.[1] ?? "not set";
  const forNginx = manual.replaceAll("$caching", usualCaching).matchAll(/add_header (\S+) "?([^"\n]+?)"?;$/gm);
  expect([...forNginx].map((match) => match.slice(1))).toEqual(recommended);
});
