import { readdirSync } from "node:fs";
import path from "node:path";

/** A running browser deletes files while they are being listed and read. */
export function unlessDeleted<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** The regular files in a folder, at any depth. */
export function filesBelow(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const child = path.join(folder, entry.name);
    if (entry.isDirectory()) return unlessDeleted(() => filesBelow(child)) ?? [];
    return entry.isFile() ? [child] : [];
  });
}
