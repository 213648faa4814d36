// The command line's baseline: it fetches every page, validates it against the contract, and keeps nothing. Like the
// product, it asks for the next page before it handles the last.
import { readFileSync } from "node:fs";
import path from "node:path";
import addFormats from "ajv-formats";
import { Ajv2020 } from "ajv/dist/2020.js";
import { ROOT } from "../support/paths.ts";

interface FeedPage {
  records: unknown[];
  next: string | null;
}

const schema = JSON.parse(readFileSync(path.join(ROOT, "crates/demo/tests/ori-feed.schema.json"), "utf8")) as object;
const fetchPage = async (url: string): Promise<FeedPage> => (await (await fetch(url)).json()) as FeedPage;

// Node's start and the TypeScript loader are left out of the time.
const began = performance.now();
const validate = addFormats(new Ajv2020({ strict: false })).compile({ ...schema, $ref: "#/$defs/FeedPage" });
let records = 0;
for (let coming: Promise<FeedPage> | null = fetchPage(process.argv[2]); coming !== null; ) {
  const page: FeedPage = await coming;
  coming = page.next === null ? null : fetchPage(page.next);
  // Lets the request leave.
  await new Promise(setImmediate);
  records += page.records.length;
  if (!validate(page)) throw new Error(JSON.stringify(validate.errors));
}
console.log(JSON.stringify({ records, seconds: (performance.now() - began) / 1000 }));
