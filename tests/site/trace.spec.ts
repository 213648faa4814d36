import { LETTER, TITLE } from "../support/demo.ts";
import { expect, test } from "../support/fixtures.ts";
import { listen, type Server } from "../support/server.ts";

test.describe.configure({ timeout: 120_000 });

test("a redact that stopped is shown per place, erased here too, and gives a request", async (
  { app, page, profile, chain },
) => {
  const title = "Voorbeeld (blijven-hangen)";
  await app.read(chain.national);
  expect(profile.filesHolding(title)).not.toEqual([]);
  await app.trace("blijven-hangen");
  await app.concludes("Not gone everywhere");
  await expect(app.tableRows).toContainText(["began here", "It stopped here", "has not passed it on"]);
  const held = ["Still there", "Still there", "Still there", "Gone", "Gone"];
  await expect(app.tableRows.nth(1).locator("td strong")).toHaveText(held);
  await expect(page.getByRole("list", { name: "Timeline" })).toContainText("Redacted");
  await expect.poll(() => profile.filesHolding(title)).toEqual([]);

  await page.getByText(`Request to ${new URL(chain.regional).host}`).click();
  await expect(page.getByRole("link", { name: "Open in your mail program" })).toHaveAttribute("href", /^mailto:griffie@/);
  const report = (await app.download(/^Report \(HTML\)$/)).join();
  expect([report.includes("SHA-256 of the answer"), report.includes(title)]).toEqual([true, false]);

  await app.view("Log");
  await expect(app.logRows.filter({ hasText: "blijven-hangen" })).toContainText("Retracted upstream");
});

test("from the list of retractions, again after a reload, and by a pasted link", async ({ app, page, startDemo }) => {
  const demo = await startDemo({ records: 500 });
  await demo.upsert({ ...LETTER, title: TITLE });
  const served = await fetch(`${demo.origin}/ori/v1/organisaties/gm9001/informatieobjecten/letter`);
  const link = /"bestandsurl":"([^"]+)"/.exec(await served.text())?.[1] ?? "";
  await app.read(demo.origin, { view: "retractions" });
  await demo.redact({ ...LETTER, reason: "persoonsgegevens" });
  await app.poll();
  await app.tableRows.filter({ hasText: "Document letter" }).getByRole("link", { name: "Trace" }).click();
  await app.concludes("Gone everywhere in this chain");
  await expect(app.tableRows).toHaveCount(2);

  await page.reload();
  await app.concludes("Gone everywhere in this chain");
  await expect(page.getByRole("heading", { name: "All results" })).toBeHidden();
  await app.trace(link);
  await expect(page.locator("section", { hasText: "All results" }).getByRole("listitem")).toHaveCount(2);
  expect(page.url()).not.toContain("pdf");
  await app.press("Trace again");
  await expect(page.locator("section", { hasText: "All results" }).getByRole("listitem")).toHaveCount(3);

  await app.trace("no-such-id");
  await expect(app.alert).toContainText("No resource with this id or link is known");
});

test("a period is traced in a second tab, while the first does the reading", async ({ app, page, profile, chain }) => {
  await app.read(chain.national);
  const second = await profile.newPage();
  await second.goto(`${page.url()}&view=trace`);
  await expect(second.getByText("in another tab")).toBeVisible();
  await second.getByRole("button", { name: "Trace them all" }).click();
  await expect(second.locator("h3.headline")).toHaveText("6 of 11 retractions are not complete.", { timeout: 90_000 });
  await expect(second.locator("tbody tr").first()).toContainText("Deleted without cause");
  await expect(second.locator(".bars li")).toContainText([/median .* 2 not arrived/, /median .* 1 not arrived/]);
  await expect(second.getByText("stilhoven was not read")).toBeVisible();
  await expect(second.getByText("4 retractions count as complete although a place could not be checked")).toBeVisible();
  await second.getByRole("link", { name: "Document blind" }).click();
  await expect(second.locator(".places tbody tr").first()).toContainText("Still there");
  await expect(second.locator(".places .bad"), "what the source rightly publishes is no fault").toHaveCount(0);

  await app.follow(chain.national, { view: "trace", key: "gm9102/Informatieobject/onderweg" });
  await app.concludes("Still on its way");
  await expect(page.getByRole("heading", { name: "All results" })).toBeHidden();
});

test("the chain is drawn with its dead end, and 300 organisations stay legible", async (
  { app, page, chain, startDemo },
) => {
  await app.read(chain.national, { view: "chain" });
  await expect(page.locator(".node")).toContainText(["This feed", "Aggregator", /Stilhoven.*HTTP 503/, "Bronhouder"]);
  await page.getByRole("link", { name: new URL(chain.regional).host }).click();
  await expect(page.locator(".readers .node")).toContainText([new URL(chain.national).host]);

  await app.read((await startDemo({ records: 2000, organisations: 300 })).origin, { view: "chain" });
  await expect(page.locator(".node")).toHaveCount(4);
  await expect(page.locator(".node.supplier")).toContainText("298 organisations");
});

/** An aggregator at the root, whose organisations each have a feed under their code. That of gm0200 is gone. */
async function serveManySources(count: number): Promise<Server> {
  const codes = Array.from({ length: count }, (_, index) => `gm${String(index + 1).padStart(4, "0")}`);
  const server: Server = await listen((request, response) => {
    const [, code, endpoint] = /^\/(gm\d+)?\/?([^?]*)/.exec(request.url ?? "") ?? [];
    const base = code ? `${server.url}/${code}` : server.url;
    const organisation = (each: string): object => ({
      organisatiecode: each,
      naam: `Gemeente ${each}`,
      ...(!code && { herkomst: `${server.url}/${each}/feed`, laatstBijgewerkt: new Date().toISOString() }),
    });
    const service = {
      rol: code ? "bronhouder" : "aggregator",
      organisaties: (code ? [code] : codes).map(organisation),
      resourceTypes: ["Vergadering"],
      feedUrl: `${base}/feed`,
      snapshotUrl: `${base}/snapshot`,
    };
    response.writeHead(code === "gm0200" ? 410 : 200, { "Access-Control-Allow-Origin": "*", "Content-Type": "application/json" });
    response.end(code === "gm0200" ? "{}" : JSON.stringify(endpoint === "feed" ? { records: [], cursor: "0", hasMore: false, head: 0 } : service));
  });
  return server;
}

test("of 300 source feeds, the one in trouble is drawn first and the rest fold away", async ({ app, page, keep }) => {
  await app.read((await keep(serveManySources(300))).url, { view: "chain" });
  await app.press(/^Ask .*300/);
  await expect(page.locator(".sources .node").first()).toContainText(/Gemeente gm0200.*Not read/, { timeout: 60_000 });
  await expect(page.locator(".sources .node")).toHaveCount(9);
  await app.press(/^292 more/);
  await expect(page.locator(".sources .node")).toHaveCount(300);
  await expect(page.locator(".node.broken")).toHaveCount(1);
});
