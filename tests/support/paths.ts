import path from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const DIST = path.join(ROOT, "dist");
export const TARGET = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
/** Fixtures from ontola/openbesluitvorming. They are not ours to distribute, so they lie beside the checkout. */
export const THIRD_PARTY_DATA = path.resolve(ROOT, "../shared/data");

export type CargoProfile = "debug" | "release";

/** A program that Cargo has built. */
export function builtProgram(name: string, profile: CargoProfile): string {
  return path.join(TARGET, profile, name);
}
