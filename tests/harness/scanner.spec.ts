import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Page } from "@playwright/test";
import lz4 from "lz4js";
import { expect, test } from "../support/fixtures.ts";
import type { Profile } from "../support/profile.ts";
import { listen } from "../support/server.ts";

const TITLE = "Bezwaar van café De Zwaan";
/** The title's halves come first, so a compressor writes the title itself as references to them. */
const DOCUMENT = `${TITLE.slice(0, 12)}|${TITLE.slice(12)}|${TITLE}|`;
const PADDING = "raadsvergadering ";

test("finds each encoding, and only in the files that hold it", ({ profile }) => {
  const files = {
    latin1: Buffer.from(TITLE, "latin1"),
    other: Buffer.from(TITLE.replace("Zwaan", "Gans")),
    utf16be: Buffer.from(TITLE, "utf16le").swap16(),
    utf16le: Buffer.from(TITLE, "utf16le"),
    utf8: Buffer.from(TITLE),
  };
  for (const [name, bytes] of Object.entries(files)) writeFileSync(path.join(profile.folder, name), bytes);
  expect(profile.filesHolding(TITLE)).toEqual(["latin1", "utf16be", "utf16le", "utf8"]);
});

test("finds a text in an LZ4 frame after a false start and another frame", ({ profile }) => {
  const frame = (text: string): Uint8Array => lz4.compress(Buffer.from(text + PADDING.repeat(50)));
  const falseStart = frame("").subarray(0, 4);
  const bytes = Buffer.concat([falseStart, Buffer.from("..."), frame("other"), frame(DOCUMENT), Buffer.from("...")]);
  writeFileSync(path.join(profile.folder, "blob"), bytes);
  expectHiddenButFound(profile, /^blob$/);
});

test("finds a text that a block boundary of a LevelDB log cuts in two", ({ profile }) => {
  const title = Buffer.from(TITLE);
  const parts = [Buffer.alloc(32_768 - 10), title.subarray(0, 10), Buffer.alloc(7), title.subarray(10)];
  writeFileSync(path.join(profile.folder, "000003.log"), Buffer.concat(parts));
  expectHiddenButFound(profile, /\.log$/);
});

test.describe("in what Chromium wrote", () => {
  test("finds a text in a compressed LevelDB table", async ({ page, profile }) => {
    // Enough rows to fill LevelDB's write buffer, so that it writes a table and drops the log.
    await store(page, [DOCUMENT + PADDING.repeat(50), ...Array<string>(400).fill(PADDING.repeat(2000))]);
    await expect.poll(() => profile.filesHolding(TITLE)).toEqual([expect.stringMatching(/\.ldb$/)]);
    expectHiddenButFound(profile, /\.ldb$/);
  });

  test("finds a text in a large value, which IndexedDB compresses", async ({ page, profile }) => {
    await store(page, [DOCUMENT + PADDING.repeat(10_000), "a later row"]);
    await profile.close();
    expectHiddenButFound(profile, /IndexedDB/);
  });
});

/** The one file that holds the title does not show it to a plain search. */
function expectHiddenButFound(profile: Profile, name: RegExp): void {
  const found = profile.filesHolding(TITLE);
  expect(found).toEqual([expect.stringMatching(name)]);
  const bytes = readFileSync(path.join(profile.folder, found[0]));
  expect([bytes.includes(TITLE, 0, "utf8"), bytes.includes(TITLE, 0, "latin1")]).toEqual([false, false]);
}

/** Writes each value to IndexedDB in a transaction of its own. */
async function store(page: Page, values: string[]): Promise<void> {
  const blank = await listen((_, response) => response.setHeader("Content-Type", "text/html").end());
  await page.goto(blank.url);
  await blank.stop();
  await page.evaluate(async (values) => {
    const opening = indexedDB.open("scanned");
    opening.onupgradeneeded = () => opening.result.createObjectStore("rows", { autoIncrement: true });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    for (const value of values) {
      const transaction = opening.result.transaction("rows", "readwrite");
      transaction.objectStore("rows").add(value);
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    }
  }, values);
}
