// `ori-inspector`, with a cache of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { json } from "node:stream/consumers";
import { builtProgram } from "./paths.ts";

export class CommandLine {
  private readonly folder = mkdtempSync(path.join(tmpdir(), "ori-cli-"));

  /** A place for a file. */
  path(name: string): string {
    return path.join(this.folder, name);
  }

  /** Gives what it prints under `--format json`, whatever its exit code. */
  run<T = Record<string, unknown>>(...words: string[]): Promise<T> {
    const flags = ["--format=json", "--lang=en", `--cache=${this.path("cache")}`];
    const program = spawn(builtProgram("ori-inspector", "debug"), [...words, ...flags], { stdio: ["ignore", "pipe", "ignore"] });
    return json(program.stdout) as Promise<T>;
  }

  /** In the format of the file's extension. */
  async write(file: string, ...words: string[]): Promise<void> {
    const flags = [`--output=${file}`, "--lang=en", `--cache=${this.path("cache")}`];
    await once(spawn(builtProgram("ori-inspector", "debug"), [...words, ...flags], { stdio: "ignore" }), "exit");
  }

  stop(): Promise<void> {
    return rm(this.folder, { recursive: true, maxRetries: 5 });
  }
}
