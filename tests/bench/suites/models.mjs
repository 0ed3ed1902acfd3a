// Symbolic against static inputs, on the real models in the --models folder.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { analyze } from "../../../dist/lib/index.js";
import { alternate, timeInference } from "../measure.mjs";

/** The batch, and the two equal sides of an image. */
function freed(shape) {
  const side =
    shape.length === 4 ? [1, 2].find((axis) => shape[axis] > 4 && shape[axis] === shape[axis + 1]) : undefined;
  return shape.map((extent, axis) => (axis === 0 ? "N" : axis === side ? "H" : axis === side + 1 ? "W" : extent));
}

export async function* measure({ rounds, models }) {
  if (!models) return console.error("skipped: give --models FOLDER");
  for (const name of readdirSync(models).filter((file) => file.endsWith(".mlir"))) {
    const file = path.join(models, name);
    const { functions } = await analyze(readFileSync(file));
    const values = functions.toSorted((a, b) => b.values.length - a.values.length)[0]?.values ?? [];
    // Weights may be arguments too; the data is the one with a batch of 1.
    const input = values.find(({ op, shape }) => op === null && shape?.length > 1 && shape[0] === 1);
    if (values.length < 300 || !input) continue;
    const trial = (shape) => () => timeInference(file, { inputs: { [input.name]: shape } }, 30);
    const { fixed, symbolic } = await alternate(rounds, {
      fixed: trial(input.shape),
      symbolic: trial(freed(input.shape)),
    });
    yield {
      measure: `Symbolic against static time, ${name}`,
      value: symbolic.warmMs / fixed.warmMs,
      unit: "×",
      atMost: 2,
      detail: `${symbolic.warmMs.toFixed(1)} against ${fixed.warmMs.toFixed(1)} ms, ${input.name} = ${freed(input.shape).join("×")}`,
    };
  }
}
