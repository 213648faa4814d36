// Looking inside documents: those of a feed, and the user's own.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "../support/fixtures.ts";
import { ROOT } from "../support/paths.ts";
import { listen } from "../support/server.ts";
import { serveCopyOfSite } from "../support/site.ts";

const CORPUS = path.join(ROOT, "crates/screen/tests");
const inCorpus = (name: string): string => path.join(CORPUS, "documents", name);
const BSN = "999990019";

interface Row {
  file: string;
  state: string;
  kind: string | null;
  page: number | null;
}

test("her own files give what the corpus expects, and reach no server or disk", async ({ app, page, context, profile }) => {
  test.slow();
  const expected = readFileSync(path.join(CORPUS, "expected.tsv"), "utf8").trim().split("\n").map((line) => line.split("\t"));
  const files = expected.map(([name]) => ({ name: name.replace("/", "-"), mimeType: "", buffer: readFileSync(inCorpus(name)) }));
  const sent: string[] = [];
  context.on("request", (request) => (request.method() === "GET" && request.url().startsWith(app.site.url)) || sent.push(request.url()));
  await app.home();
  await page.getByRole("link", { name: "Screen documents before you publish" }).click();
  await page.getByLabel("Choose files").setInputFiles(files);
  await expect(page.locator("h2.headline")).toContainText(`out of ${files.length}`, { timeout: 150_000 });

  const rows = (await app.download(/\(NDJSON\)$/)).map((line) => JSON.parse(line) as Row);
  const signalsOf = (name: string): string =>
    rows.filter((row) => row.file === name.replace("/", "-") && row.kind).map((row) => `${row.kind}@${row.page ?? "-"}`).join(" ");
  expect(expected.map(([name]) => [name, signalsOf(name)])).toEqual(expected.map(([name, signals = ""]) => [name, signals]));
  expect(await page.content()).not.toContain(BSN);
  expect([sent, profile.filesHolding(`BSN ${BSN}`)]).toEqual([[], []]);
});

test("a document that is dropped on any view is screened, and a bad one is not read", async ({ app, page }) => {
  await app.home();
  const dataTransfer = await page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["%PDF-1.7\nniets"], "Bijlage #1.PDF"));
    data.items.add(new File(["Een gewone brief."], "brief.txt"));
    return data;
  });
  await page.dispatchEvent("h1", "drop", { dataTransfer });
  await expect(page.locator(".items > li")).toHaveText([/Bijlage #1.PDF.*Not read: Damaged/, /brief.txt.*No signal found/]);
  await expect(page.locator("h2.headline")).toHaveText("No signal was found in what was read.");
  await expect(page.locator("h2.headline")).not.toHaveClass(/good/);
});

test("a reader that crashes costs only its document", async ({ page, profile, keep }) => {
  const site = await keep(serveCopyOfSite());
  const loader = path.join(site.folder, readdirSync(site.folder, { recursive: true }).map(String).find((name) => name.endsWith("screen_loader.js")) ?? "");
  const crash = `addEventListener("message", (event) => {
    if (!new TextDecoder().decode(event.data).includes("about-secrecy")) return;
    event.stopImmediatePropagation();
    throw new Error("crash");
  });`;
  writeFileSync(loader, crash + readFileSync(loader, "utf8"));
  await page.goto(`${site.url}?lang=en&view=screening`);
  await page.getByLabel("Choose files").setInputFiles([inCorpus("chromium/about-secrecy.pdf"), inCorpus("chromium/black-box.pdf")]);
  await expect(page.locator(".items > li")).toHaveText([/black-box.*copied but not seen.*p\. 2/, /about-secrecy.*The reader crashed/]);
  // The error that was just shown.
  profile.problems.length = 0;
});

test("from a meeting to its flagged document, which is cleared, and gone with its retraction", async ({ app, page, profile, council, keep }) => {
  const asked: string[] = [];
  const host = await keep(
    listen(({ url = "/" }, response) => {
      asked.push(url);
      const headers = { "Access-Control-Allow-Origin": "*" };
      if (url === "/weg") response.writeHead(404, headers).end();
      else response.writeHead(200, headers).end(readFileSync(inCorpus(`chromium${url}`)));
    }),
  );
  const onAgenda = { agendapunten: [{ bronidentificatie: "p2" }] };
  council.document("0042", "Bezwaar", { ...onAgenda, bestandsurl: `${host.url}/bsn-in-sentence.pdf` });
  council.document("17249647", "Gelakte brief", { ...onAgenda, bestandsurl: `${host.url}/black-box.pdf` });
  council.document("zoek", "Zoekgeraakt", { ...onAgenda, bestandsurl: `${host.url}/weg` });
  council.document("007", "Los stuk", { bestandsurl: `${host.url}/about-secrecy.pdf` });
  await app.read(council.url, { view: "published", key: "gm9201/Vergadering/raad" });
  await page.getByRole("link", { name: "Screen its documents" }).click();
  await expect(page.locator("h2.headline")).toHaveText("No document was read, so nothing is known.");
  expect(asked).toEqual([]);

  await app.press("Screen 3 documents");
  const listed = page.locator(".items > li");
  await expect(listed).toHaveText([/Bezwaar.*BSN.*p\. 2/, /Gelakte brief.*copied but not seen/, /Zoekgeraakt.*Not fetched.*404/]);
  await expect(listed.first().getByRole("link", { name: "p. 2" })).toHaveAttribute("href", `${host.url}/bsn-in-sentence.pdf#page=2`);
  await expect(listed.first().getByRole("link", { name: "Where is it now?" })).toBeVisible();
  await page.getByRole("link", { name: /^Raadsvergadering/ }).click();
  await expect(page.locator(".agenda li > p", { hasText: "Needs a look" })).toHaveCount(2);
  await app.view("Overview");
  await expect(app.verdict).toHaveText("2 documents of Rietveen may hold something that should not be public.");

  await page.reload();
  await page.getByRole("link", { name: /^See which/ }).click();
  await app.press("Screen 2 documents");
  await expect(listed).toHaveCount(4);
  expect(asked.filter((url) => url.endsWith(".pdf"))).toHaveLength(3);
  await app.press("Looked at, harmless: Gelakte brief");
  await expect(page.locator("h2.headline")).toHaveText("1 document needs a look, out of 4.");
  const exported = (await app.download(/\(CSV\)$/)).join("\n");
  expect(exported).toMatch(/0042;flagged;bsn;2;1/);

  council.redact("0042");
  await expect(page.locator("h2.headline")).toContainText("apart from 1 marked as harmless");
  const log = (await app.download(/^Download the diagnostic log$/)).join();
  expect([exported, log, await page.content()].filter((text) => text.includes(BSN))).toEqual([]);
  expect(profile.filesHolding(BSN).filter((file) => !file.includes("Cache"))).toEqual([]);
});

test("the example has documents to find", async ({ app, page }) => {
  test.slow();
  await app.read("raadsinformatie.example", { view: "screening", organisation: "gm9001" });
  await app.press(/^Screen \d+ documents$/);
  await expect(page.locator(".items > li").first()).toContainText("Needs a look", { timeout: 90_000 });
  await app.view("Overview");
  await expect(app.verdict).toContainText("should not be public");
  await page.goto(`${app.site.url}?lang=en&problems=1`);
  await expect(app.tableRows).toContainText([/needs? a look/]);
});
