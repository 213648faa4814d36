// The JSON report, from any of the three hosts.
import { CommandLine } from "./command-line.ts";

export interface Report {
  findings: { rule: string; count: number; examples: object[] }[];
  passed: { rule: string }[];
  unchecked: { rule: string; reason: string }[];
  notApplicable: { rule: string; reason: string }[];
}

export function outcomes({ findings, passed, unchecked, notApplicable }: Report): Report {
  // Only a host that synced before its check has an earlier count, and only the command line takes a baseline.
  const hostsOwn = { countBefore: null, baseline: null, cases: null, casesComplete: null };
  return { findings: findings.map((each) => ({ ...each, ...hostsOwn })), passed, unchecked, notApplicable };
}

/** With an empty cache. */
export async function checkOnCommandLine(address: string): Promise<Report> {
  const commandLine = new CommandLine();
  const report = await commandLine.run<Report>("check", address);
  await commandLine.stop();
  return report;
}
