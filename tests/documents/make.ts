// Makes the documents in `crates/screen/tests/documents`, and the list of what screening them must give.
// Needs LibreOffice, Chromium, Ghostscript, and Tesseract with Dutch.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { chromium } from "@playwright/test";
import { findChromium } from "../support/browsers.ts";
import { ROOT } from "../support/paths.ts";
import * as web from "./chromium.ts";
import * as postscript from "./ghostscript.ts";
import * as office from "./libreoffice.ts";
import type { Sample } from "./sample.ts";

const FOLDER = path.join(ROOT, "crates/screen/tests/documents");
const scratch = mkdtempSync(path.join(tmpdir(), "ori-documents-"));
const expected: string[] = [];

/** Lists the document, and gives its path. */
function add(file: string, { signals = [], reason = "" }: Pick<Sample, "signals" | "reason">): string {
  expected.push([file, signals.join(" "), reason].join("\t").trimEnd());
  return path.join(FOLDER, file);
}

function draft(name: string, content: string): string {
  writeFileSync(path.join(scratch, name), content);
  return path.join(scratch, name);
}

function run(program: string, ...words: string[]): void {
  execFileSync(program, words, { stdio: "pipe", encoding: "utf8" });
}

function ghostscript(device: string, output: string, ...words: string[]): void {
  run("gs", "-q", `-sDEVICE=${device}`, "-sPAPERSIZE=a4", "-dAutoRotatePages=/None", "-o", output, ...words);
}

async function print(): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage();
  for (const sample of web.SAMPLES) {
    await page.setContent(web.HEAD + sample.source);
    await page.pdf({ path: add(`chromium/${sample.name}.pdf`, sample), format: "A4", printBackground: true });
  }
  await browser.close();
}

function distil(): void {
  const source = (sample: Sample): string => draft("page.ps", `${postscript.HEAD}${sample.source} showpage`);
  const output = (sample: Sample): string => add(`ghostscript/${sample.name}.pdf`, sample);
  for (const sample of postscript.SAMPLES) ghostscript("pdfwrite", output(sample), source(sample));
  const { LOCKED, RESTRICTED } = postscript;
  ghostscript("pdfwrite", output(LOCKED), "-sOwnerPassword=a", "-sUserPassword=b", source(LOCKED));
  ghostscript("pdfwrite", output(RESTRICTED), "-sOwnerPassword=a", "-dPermissions=-20", source(RESTRICTED));
  for (const sample of postscript.SCANS) {
    const [picture, scan] = ["scan.tif", "scan.pdf"].map((name) => path.join(scratch, name));
    ghostscript("tiffg4", picture, "-r200", source(sample));
    run("tesseract", picture, path.join(scratch, "scan"), "-l", "nld", "pdf");
    const afterwards = `<< /EndPage { exch pop 0 eq dup { ${sample.then ?? ""} } if } >> setpagedevice`;
    ghostscript("pdfwrite", output(sample), ...(sample.withLayer ? [] : ["-dFILTERTEXT"]), "-c", afterwards, "-f", scan);
  }
}

function save(): void {
  for (const extension of new Set(office.SAMPLES.flatMap((sample) => sample.as))) {
    const drafts = office.SAMPLES.filter((sample) => sample.as.includes(extension)).map((sample) => {
      add(`libreoffice/${sample.name}.${extension}`, sample.otherwise?.[extension] ?? sample);
      return draft(`${sample.name}.${sample.source.includes("<office:text>") ? "fodt" : "fods"}`, sample.source);
    });
    const profile = `-env:UserInstallation=file://${scratch}/profile`;
    run("soffice", profile, "--headless", "--convert-to", extension, "--outdir", path.join(FOLDER, "libreoffice"), ...drafts);
  }
}

rmSync(FOLDER, { recursive: true, force: true });
for (const producer of ["chromium", "ghostscript", "libreoffice"]) mkdirSync(path.join(FOLDER, producer), { recursive: true });
await print();
distil();
save();
writeFileSync(path.join(FOLDER, "../expected.tsv"), `${expected.sort().join("\n")}\n`);
rmSync(scratch, { recursive: true });
