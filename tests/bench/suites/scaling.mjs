// Time and wasm memory for ten times the operators, twice over.
import { alternate, timeInference } from "../measure.mjs";

const sizes = [9_000, 90_000, 900_000];

export async function* measure({ rounds, networkFile }) {
  for (const kind of ["static", "symbolic"]) {
    const trial = (size) => () =>
      timeInference(networkFile(size, { symbolic: kind === "symbolic" }), {}, size < 90_000 ? 20 : 3);
    const results = await alternate(rounds, Object.fromEntries(sizes.map((size) => [size, trial(size)])));
    if (sizes.some((size) => results[size].errors > 0)) throw new Error("the generated network has errors");
    for (const size of sizes.slice(1)) {
      for (const [name, key, unit] of [
        ["Time", "warmMs", "ms"],
        ["Memory", "megabytes", "MB"],
      ]) {
        const [before, after] = [results[size / 10][key], results[size][key]];
        yield {
          measure: `${name}, ${kind}, from ${(size / 10).toLocaleString("en")} to ${size.toLocaleString("en")} operators`,
          value: after / before,
          unit: "×",
          atMost: 12,
          detail: `${before.toFixed(1)} to ${after.toFixed(1)} ${unit}`,
        };
      }
    }
  }
}
