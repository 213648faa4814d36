// Screening beside Free Law Project's x-ray, on the test documents and on the PDFs of some Debian packages.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { filesBelow } from "../support/files.ts";
import { builtProgram, ROOT, TARGET } from "../support/paths.ts";
import { atMost, megabytes, printMachine } from "./report.ts";

const PACKAGES = [
  "asymptote-doc",
  "debian-edu-doc-nl",
  "debian-faq-nl",
  "debian-history",
  "erlang-doc",
  "fonts-sil-charis",
  "graphviz-doc",
  "packaging-tutorial",
  "texlive-latex-base-doc",
  "texlive-latex-recommended-doc",
];
const FOLDER = path.join(TARGET, "bench-screening");
const PYTHON = path.join(FOLDER, "python/bin/python");
const DOCUMENTS = path.join(ROOT, "crates/screen/tests/documents");

interface Screened {
  file: string;
  signals: { kind: string; page: number | null }[];
}

const isPdf = (file: string): boolean => file.endsWith(".pdf");

function installBaseline(): void {
  if (!existsSync(PYTHON)) execFileSync("python3", ["-m", "venv", path.join(FOLDER, "python")]);
  execFileSync(PYTHON, ["-m", "pip", "install", "--quiet", "x-ray==0.4.0"]);
}

/** They are unpacked, not installed. */
function soundPdfs(): string[] {
  const [draft, sound] = ["draft", "sound"].map((name) => path.join(FOLDER, name));
  if (!existsSync(sound)) {
    rmSync(draft, { recursive: true, force: true });
    mkdirSync(draft, { recursive: true });
    execFileSync("apt-get", ["download", ...PACKAGES], { cwd: draft, stdio: "pipe" });
    for (const archive of readdirSync(draft)) execFileSync("dpkg-deb", ["--extract", archive, "."], { cwd: draft });
    execFileSync("find", [draft, "!", "-type", "d", "(", "-type", "l", "-o", "!", "-name", "*.pdf*", ")", "-delete"]);
    for (const file of filesBelow(draft).filter((file) => file.endsWith(".pdf.gz"))) {
      writeFileSync(file.replace(/\.gz$/, ""), gunzipSync(readFileSync(file)));
    }
    renameSync(draft, sound);
  }
  return filesBelow(sound).filter(isPdf);
}

/** The CPU time is that of all its processes, and the memory that of the largest. */
function measure(command: string[], input = ""): { output: unknown; seconds: number; peakBytes: number } {
  const figures = path.join(FOLDER, "figures");
  const run = spawnSync("time", ["--quiet", "--format=%U %S %M", `--output=${figures}`, ...command], { input, encoding: "utf8", maxBuffer: 1 << 28 });
  if (run.status !== 0 && run.status !== 1) throw new Error(`${command[0]} failed: ${run.error?.message ?? run.stderr}`);
  const [user, system, kilobytes] = readFileSync(figures, "utf8").split(" ").map(Number);
  // MuPDF prints its warnings before the result.
  return { output: JSON.parse(run.stdout.slice(run.stdout.search(/^\{/m))), seconds: user + system, peakBytes: kilobytes * 1024 };
}

const screen = (files: string[]): ReturnType<typeof measure> =>
  measure([builtProgram("ori-inspector", "release"), "screen", "--quiet", "--format=json", `--cache=${FOLDER}/cache`, ...files]);

/** The peak for a folder with so many copies of one document. */
function peakFor(count: number): number {
  const copies = path.join(FOLDER, "copies");
  mkdirSync(copies, { recursive: true });
  const bytes = readFileSync(path.join(DOCUMENTS, "chromium/black-box.pdf"));
  for (let copy = 0; copy < count; copy++) writeFileSync(path.join(copies, `${copy}.pdf`), bytes);
  const { peakBytes } = screen([copies]);
  rmSync(copies, { recursive: true });
  console.log(`Peak memory for ${count} documents: ${megabytes(peakBytes)}`);
  return peakBytes;
}

installBaseline();
const sound = soundPdfs();
const files = [...filesBelow(DOCUMENTS).filter(isPdf), ...sound];
const theirs = measure([PYTHON, fileURLToPath(new URL("x-ray.py", import.meta.url))], files.join("\n"));
const ours = screen(files);

const { documents } = ours.output as { documents: Screened[] };
const pagesWith = (kinds: string[]): string[] =>
  documents.flatMap(({ file, signals }) => signals.filter(({ kind }) => kinds.includes(kind)).map(({ page }) => `${file}#${page ?? ""}`));
const hidden = pagesWith(["hidden-text"]);
const theirPages = Object.entries(theirs.output as Record<string, number[]>).flatMap(([file, pages]) => pages.map((page) => `${file}#${page}`));
// What x-ray flags in a document without a failed redaction is listed, and is no miss.
const rows = readFileSync(path.join(DOCUMENTS, "../expected.tsv"), "utf8").split("\n");
const withoutFault = [...sound, ...rows.filter(isPdf).map((name) => path.join(DOCUMENTS, name))];
const onlyTheirs = theirPages.filter((page) => !hidden.includes(page));
const missed = onlyTheirs.filter((page) => !withoutFault.some((file) => page.startsWith(`${file}#`)));
const alarms = sound.filter((file) => pagesWith(["bsn", "hidden-text"]).some((page) => page.startsWith(`${file}#`)));

printMachine();
console.log(`${files.length} PDFs, of which ${sound.length} from Debian's packages`);
console.table({
  "x-ray": { "CPU seconds": theirs.seconds, "peak memory": megabytes(theirs.peakBytes), "pages with hidden text": theirPages.length },
  "ORI Inspector": { "CPU seconds": ours.seconds, "peak memory": megabytes(ours.peakBytes), "pages with hidden text": hidden.length },
});
console.log({ flaggedOnlyByXRay: onlyTheirs, flaggedFromDebian: alarms });
atMost("Failed redactions that only x-ray finds", missed.length, 0);
atMost("CPU time against x-ray", ours.seconds / theirs.seconds, 0.333);
atMost("Flagged per 100 of Debian's PDFs", (100 * alarms.length) / sound.length, 1);
atMost("Memory for 4,000 documents against 400", peakFor(4000) / peakFor(400), 1.2);
