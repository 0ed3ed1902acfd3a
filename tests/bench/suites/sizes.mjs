// The gzipped wasm. sizes.test.mjs holds the build to this budget.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { inRoot } from "../../../wasm/toolchain/paths.mjs";

const kilobytes = (bytes) => gzipSync(bytes, { level: 9 }).length / 1000;

export async function* measure() {
  const wasm = readFileSync(inRoot("dist/module/shapewright.wasm"));
  yield { measure: "The wasm, gzipped", value: kilobytes(wasm), unit: "KB", atMost: 300 };
}
