import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export type CargoProfile = "debug" | "release";

/** A program that Cargo has built. */
export function builtProgram(name: string, profile: CargoProfile): string {
  return path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", profile, name);
}
