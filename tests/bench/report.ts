import { execFileSync } from "node:child_process";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { parseArgs } from "node:util";
import { findChromium } from "../support/browsers.ts";
import type { Feed } from "./feed.ts";
import type { Measurement } from "./measure.ts";

export const RUNS = Number(parseArgs({ options: { runs: { type: "string", default: "3" } } }).values.runs);

export interface Contender {
  name: string;
  link: string;
  runs: Measurement[];
}

export function median({ runs }: Contender, figure: keyof Measurement): number {
  return middleOf(runs.map((run) => run[figure]));
}

export function middleOf(figures: number[]): number {
  const sorted = [...figures].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

function judge(what: string, figure: number, target: string, isMet: boolean): void {
  console.log(`${what}: ${Number(figure.toPrecision(3))} (${target}: ${isMet ? "met" : "MISSED"})`);
  if (!isMet) process.exitCode = 1;
}

export function atLeast(what: string, figure: number, target: number): void {
  judge(what, figure, `at least ${target}`, figure >= target);
}

export function atMost(what: string, figure: number, target: number): void {
  judge(what, figure, `at most ${target}`, figure <= target);
}

export function printMachine(): void {
  const browser = execFileSync(findChromium(), ["--version"], { encoding: "utf8", stdio: "pipe" }).trim();
  const memory = (totalmem() / 2 ** 30).toFixed(0);
  console.log(`\n${cpus()[0].model}, ${availableParallelism()} cores, ${memory} GiB, ${type()}, Node ${process.version}, ${browser}`);
}

export function printReport(feed: Feed, contenders: Contender[]): void {
  printMachine();
  const runs = contenders[0].runs.length;
  console.log(`First sync of ${feed.records} records (${megabytes(feed.bytes)}), median of ${runs}`);
  console.table(Object.fromEntries(contenders.map((contender) => [contender.name, row(feed, contender)])));
}

function row(feed: Feed, contender: Contender): Record<string, string | number> {
  const seconds = median(contender, "totalMs") / 1000;
  const longestTask = median(contender, "longestTaskMs");
  const disk = median(contender, "diskBytes");
  return {
    seconds: Number(seconds.toFixed(2)),
    "records/s": Math.round(feed.records / seconds),
    "longest task": longestTask < 50 ? "< 50 ms" : `${longestTask.toFixed(0)} ms`,
    "longest frame gap": `${median(contender, "longestFrameGapMs").toFixed(0)} ms`,
    "on disk (of feed)": `${megabytes(disk)} (${((100 * disk) / feed.bytes).toFixed(0)}%)`,
    "code sent": `${(median(contender, "sentBytes") / 1000).toFixed(0)} kB`,
  };
}

export function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(1)} MB`;
}
