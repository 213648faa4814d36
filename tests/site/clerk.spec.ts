// A clerk's jobs: in Dutch, by keyboard alone, from the start page to what they take away.
import type { Page } from "@playwright/test";
import { PORTAL } from "../support/council.ts";
import { expect, test } from "../support/fixtures.ts";
import type { Inspector } from "../support/inspector.ts";
import { Keyboard } from "../support/keyboard.ts";
import { textsIn } from "../support/workbook.ts";

async function arrive({ page, site }: Inspector, address: string): Promise<Keyboard> {
  const keys = new Keyboard(page);
  await page.goto(site.url);
  await keys.type(page.getByLabel("Naam, website of adres"), `${address}\n`);
  await expect(page.getByRole("status")).toHaveText("Bijgewerkt", { timeout: 30_000 });
  return keys;
}

async function isPlainDutch(page: Page): Promise<void> {
  const [forClerks] = (await page.getByRole("main").innerText()).split("Voor ontwikkelaars");
  expect(forClerks).not.toMatch(/\b(cursor|upsert|head|snapshot|resource|sequence)/i);
}

test("is our information current?", async ({ app, page }) => {
  const keys = new Keyboard(page);
  await page.goto(app.site.url);
  await keys.follow("Probeer het voorbeeld");
  const [named, sentences] = [page.locator(".named li"), page.locator(".sentences li")];
  await expect(app.verdict).toHaveText("1 van de 8 organisaties is niet actueel of niet compleet.");
  await expect(named).toHaveCount(8);
  await expect(named.first()).toContainText(/Hazelloo.*Loopt achter/);
  await expect(named.filter({ hasText: "Waterdam" })).toContainText(/Actueel tot .*Herkomst: waterdam.example/);
  await isPlainDutch(page);

  await keys.follow("Bekijk alle 8 organisaties");
  await keys.type(page.getByLabel("Zoek op naam of code"), "waterdam");
  await expect(sentences).toHaveText([/Waterdam is actueel/]);
  await isPlainDutch(page);
  const rows = (await keys.download("Download deze lijst (CSV)")).toString().trimEnd().split("\r\n");
  expect(rows).toEqual([expect.stringMatching(/^\uFEFFOrganisatiecode;Organisatie;Actueel tot;Status;Herkomst;/), expect.stringMatching(/^gm9001;.*;Actueel;waterdam.example;/)]);
});

test("is Thursday's meeting complete?", async ({ app, page, council }) => {
  council.redact("17249647");
  const keys = await arrive(app, council.url);
  await keys.follow("Bekijk de vergaderingen");
  await expect(app.tableRows).toHaveText([/Raadsvergadering.*donderdag 15 jan 2026, 19:30.*1 ontbreekt/, /Commissie/]);
  await keys.type(page.getByLabel("Gremium"), "Gem");
  await expect(app.tableRows).toHaveCount(1);
  await isPlainDutch(page);

  await keys.follow("Raadsvergadering");
  await expect(app.main).toContainText("Eén onderdeel ontbreekt in de feed");
  const agenda = page.locator(".agenda li > p");
  await expect(agenda).toHaveText([/Begroting/, /Motie financiën/, /Amendementen/, /zoek.*Ontbreekt/, /Sluiting/]);
  await isPlainDutch(page);
  expect(textsIn(await keys.download("Download de agenda (Excel)"))).toEqual(expect.arrayContaining(["0042", "2a", "Ontbreekt"]));

  await page.emulateMedia({ media: "print" });
  await expect(page.locator("button:visible, input:visible")).toHaveCount(0);
  await expect(agenda.last()).toBeVisible();
  await page.emulateMedia({ media: "screen" });
  await keys.follow("Terug naar de vergaderingen");
  await expect(app.tableRows).toHaveCount(1);
  await keys.follow("Zonder vergadering");
  await expect(page.locator(".items > li")).toHaveText([/=1\+1/]);
  expect(textsIn(await keys.download("Download deze lijst (Excel)"))).toEqual(expect.arrayContaining(["007", "=1+1 is geen formule"]));
  const csv = (await keys.download("Download deze lijst (CSV)")).toString();
  expect([csv.includes(";\t007"), csv.includes("'=1+1")]).toEqual([true, true]);
});

test("is this document out there, and once withdrawn, is it gone?", async ({ app, page, profile, council }) => {
  const keys = await arrive(app, council.url);
  const [box, found] = [page.getByRole("searchbox"), page.locator(".items > li")];
  const link = `${PORTAL}/document/17249647/2`;
  const searches = [["FINANCIEN", "Motie financiën"], ["15-1-2026", "Raadsvergadering"], ["0042", "Motie"], [link, "Quispelaar"]];
  for (const [text, title] of searches) {
    await keys.type(box, text);
    await expect(found, text).toContainText([title]);
    await expect(found).toHaveCount(1);
  }
  expect(page.url()).not.toContain("17249647");
  await isPlainDutch(page);
  expect(textsIn(await keys.download("Download deze lijst (Excel)"))).toContain("Brief van Quispelaar");

  await keys.follow("Brief van Quispelaar");
  await expect(app.fact("Webpagina")).toHaveText(`${PORTAL}/document/17249647/1`);
  await isPlainDutch(page);

  await keys.type(box, "brief");
  await expect(found).toContainText(["Quispelaar"]);
  council.redact("17249647");
  await expect(app.main).toContainText("Niets gevonden");
  await keys.type(box, link);
  await expect(found).toHaveText([/Document 17249647.*Ingetrokken: persoonsgegevens/]);
  await keys.follow(/^Is het overal weg\?/);
  await app.concludes(/^(Overal in deze keten weg|Weg waar dat te controleren was)/);
  const report = (await keys.download("Rapport (HTML)")).toString();
  expect([report.includes("17249647"), report.includes("Quispelaar")]).toEqual([true, false]);

  await keys.follow("Gepubliceerd");
  await keys.follow("Raadsvergadering");
  await expect(page.locator(".agenda li > p").last()).toHaveText(/Document 17249647.*Ingetrokken/);
  expect(await page.content()).not.toContain("Quispelaar");
  // The workbook that was downloaded is the user's own, and lies outside the profile.
  await expect.poll(() => profile.filesHolding("Quispelaar")).toEqual([]);
});

test("what changed this week, and what have I not seen?", async ({ app, page, council }) => {
  council.document("0042", "Motie cultuur", { agendapunten: [{ bronidentificatie: "p2" }] });
  council.document("nieuw", "Nota parkeren");
  council.redact("17249647");
  const keys = await arrive(app, council.url);
  await keys.follow("Bekijk de wijzigingen");
  const changes = page.locator(".items > li");
  await expect(changes).toHaveText([/17249647.*Ingetrokken/, /Nota parkeren.*Nieuw/, /Motie cultuur.*Gewijzigd.*Titel/]);
  await keys.unfold("Gewijzigde velden");
  await expect(changes.locator("del")).toHaveText("financiën");
  await isPlainDutch(page);
  await keys.follow("Gewijzigd (1)");
  await expect(changes).toHaveCount(1);
  const texts = textsIn(await keys.download("Download deze lijst (Excel)"));
  expect([texts.includes("0042"), texts.includes("Nota parkeren")]).toEqual([true, false]);
  await page.getByLabel("Sinds", { exact: true }).fill("2020-01-01");
  await expect(app.main).toContainText("Alle (9)");

  await keys.follow("Alle (9)");
  await keys.follow("Nog niet gezien");
  await expect(app.main).toContainText(/sinds u dit voor het eerst opende.*niets veranderd/);
  await page.goto("about:blank");
  council.document("later", "Nagekomen stuk");
  await arrive(app, council.url);
  await expect(app.main).toContainText("1 wijziging nog niet gezien");
  await keys.follow("Bekijk de wijzigingen");
  await expect(changes).toHaveText([/Nagekomen stuk/]);
  await keys.press("Markeer deze als gezien");
  await expect(app.main).toContainText("In deze periode is niets veranderd.");
});

test("who has to fix this?", async ({ app, page, proefdorp }) => {
  const keys = await arrive(app, (await proefdorp("reference-dangling")).url);
  await expect(page.locator(".points li").first()).toContainText("Wie is aan zet: De leverancier");
  await keys.follow(/^Wat te doen/);
  await expect(app.finding("reference-dangling")).toContainText(/leverancier/i);
  await keys.unfold("Brief aan de leverancier");
  await expect(page.getByRole("link", { name: "Openen in uw mailprogramma" })).toHaveAttribute("href", /^mailto:.+reference-dangling/);
  expect((await keys.download("Download alle regels (CSV)")).toString()).toMatch(/^reference-dangling;\w+;failed;1;/m);
});
