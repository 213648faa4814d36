import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { filesBelow } from "../support/files.ts";
import { builtProgram } from "../support/paths.ts";

export interface Run {
  seconds: number;
  output: string;
  /** NaN on a system without /proc. */
  peakBytes: number;
}

function peakBytesOf(pid: number | undefined): number {
  try {
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) * 1024;
  } catch {
    return NaN;
  }
}

/** The command line's release build, with a cache of its own. */
export class Program {
  private readonly cache = mkdtempSync(path.join(tmpdir(), "ori-bench-"));

  async run(...words: string[]): Promise<Run> {
    const began = performance.now();
    const flags = ["--quiet", "--lang=en", `--cache=${this.cache}`];
    const child = spawn(builtProgram("ori-inspector", "release"), [...words, ...flags], { stdio: ["ignore", "pipe", "inherit"] });
    let peakBytes = NaN;
    const watch = setInterval(() => (peakBytes = peakBytesOf(child.pid) || peakBytes), 50);
    const [output] = await Promise.all([text(child.stdout), once(child, "exit")]);
    clearInterval(watch);
    if (child.exitCode !== 0 && child.exitCode !== 1) throw new Error(`${words.join(" ")} failed: ${output}`);
    return { seconds: (performance.now() - began) / 1000, output, peakBytes };
  }

  diskBytes(): number {
    return filesBelow(this.cache).reduce((sum, file) => sum + statSync(file).size, 0);
  }

  remove(): void {
    rmSync(this.cache, { recursive: true });
  }
}
