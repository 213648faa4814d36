import { expectAccessible } from "../support/accessibility.ts";
import { expect, test } from "../support/fixtures.ts";

for (const [colorScheme, width] of [["light", 1280], ["dark", 360]] as const) {
  test(`every view fits ${width} px and passes axe, ${colorScheme}`, async ({ app, page, startDemo, council }) => {
    test.setTimeout(300_000);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const demo = await startDemo({ records: 600 });
    const letter = { organisation: "gm9001", id: "letter" };
    await demo.upsert({ ...letter, title: "Brief" });
    const edit = await demo.upsert({ ...letter, title: "Herziene brief" });
    const check = async (landmark: string): Promise<void> => {
      await expect(app.main.getByText(landmark).first()).toBeVisible();
      await expectAccessible(page, landmark);
    };

    const views: [Record<string, string>, string][] = [
      [{}, "By supplier or feed"],
      [{ organisation: "gm9008" }, "agenda items"],
      [{ view: "feed" }, "About this feed"],
      [{ view: "published" }, "agenda items"],
      [{ view: "published", part: "loose" }, "Herziene brief"],
      [{ view: "changes" }, "Herziene brief"],
      [{ view: "changes", since: "visit" }, "counts as seen"],
      [{ view: "profile" }, "fields in"],
      [{ view: "organisations" }, "gm9008"],
      [{ view: "log" }, "Herziene brief"],
      [{ view: "log", record: String(edit) }, "Changed since"],
      [{ view: "retractions" }, "Document "],
      [{ view: "findings" }, "organisation-stale"],
    ];
    for (const [route, landmark] of views) {
      await app.read(demo.origin, route);
      await check(landmark);
    }
    await app.read(demo.origin, { view: "screening", organisation: "gm9001" });
    await app.press(/^Screen \d+ documents$/);
    await check("Looked at, harmless");
    await app.read(council.url, { view: "published", key: "gm9201/Vergadering/raad" });
    council.document("0042", "Motie cultuur");
    council.redact("17249647");
    await check("One part was retracted");
    await page.getByRole("searchbox").fill("17249647");
    await check("1 result");
    await app.view("Changes");
    await check("Changed fields");
    await app.view("Profile");
    await check("1 unknown field");
    await app.read("redact-incomplete.proefdorp.example");
    await app.check();
    await check("Letter to the supplier");
    await app.read("land.keten.example", { view: "chain" });
    await check("HTTP 503");
    await app.view("Compare");
    await page.getByLabel("Its domain or address").fill("bron.keten.example");
    await app.press("Compare");
    await check("still held on the other");
    await app.view("Trace");
    await app.press("Trace them all");
    await app.concludes(/not complete/);
    await check("Delay per hop");
    await page.getByRole("link", { name: "Document blijven-hangen" }).click();
    await check("It stopped here");
    const [dossier] = await Promise.all([page.waitForEvent("download"), app.press("Download a dossier")]);
    await app.press("Follow as a case");
    await check("Your own facts");
    await app.view("Overview");
    await check("To the request");
    await page.goto(`${app.site.url}?lang=en&view=file`);
    await check("Choose a file");
    await page.goto(`${app.site.url}?lang=en&view=verify`);
    await page.getByLabel("Choose a file").setInputFiles(await dossier.path());
    await check("The dossier is intact");
    await page.goto(`${app.site.url}?lang=en&view=screening`);
    await page.getByLabel("Choose files").setInputFiles({ name: "brief.txt", mimeType: "", buffer: Buffer.from("BSN 999990019") });
    await check("1 document needs a look");
    await app.home();
    await check("Last meeting");
    await page.getByLabel("Name, website or address").fill("heide");
    await check("at OpenBesluitvorming");
    await page.getByRole("link", { name: "Help" }).click();
    await check("Glossary");
    await app.enter("nergens.example");
    await check("Addresses tried");
  });
}
