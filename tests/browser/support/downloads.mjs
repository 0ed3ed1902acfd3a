import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** The gzipped size of some files of the built site, in KB. A file that was fetched twice counts twice. */
export function gzippedKilobytes(paths) {
  return paths.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/site/${path}`), { level: 9 }).length, 0) / 1000;
}
