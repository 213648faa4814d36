// The JSON report, from any of the three hosts.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { builtProgram } from "./paths.ts";

export interface Report {
  findings: { rule: string; count: number; examples: object[] }[];
  passed: { rule: string }[];
  unchecked: { rule: string; reason: string }[];
  notApplicable: { rule: string; reason: string }[];
}

export function outcomes({ findings, passed, unchecked, notApplicable }: Report): Report {
  // Only a host that synced before its check has an earlier count.
  return { findings: findings.map((each) => ({ ...each, countBefore: null })), passed, unchecked, notApplicable };
}

/** With an empty cache. */
export async function checkOnCommandLine(address: string): Promise<Report> {
  const cache = mkdtempSync(path.join(tmpdir(), "ori-cache-"));
  const words = ["check", address, "--format=json", "--lang=en", `--cache=${cache}`];
  const program = spawn(builtProgram("ori-inspector", "debug"), words, { stdio: ["ignore", "pipe", "ignore"] });
  const report = (await json(program.stdout)) as Report;
  rmSync(cache, { recursive: true, maxRetries: 5 });
  return report;
}
