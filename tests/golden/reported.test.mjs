// Graphs for faults that people have reported in other tools. The `// answer:` and `// cause:` lines were worked out
// from the specification (model-labelled), and unlike the `//>` lines no update rewrites them.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyze } from "../../dist/lib/index.js";
import { scan } from "../support/scan.mjs";

const folder = new URL("reported/", import.meta.url);

test.each(readdirSync(folder))("%s", async (file) => {
  const text = readFileSync(new URL(file, folder), "utf8");
  const report = await analyze(text);
  const errors = report.diagnostics.filter(({ severity }) => severity === "error");
  const release = Number(/LLVM (\d+)/.exec(text)[1]);
  expect(report.llvm[0] <= release && release <= report.llvm[1]).toBe(true);

  const answer = /^\/\/ answer: (.*)/m.exec(text)[1];
  if (!answer.startsWith("error")) {
    expect(errors).toEqual([]);
    expect(report.functions[0].returns.join(", ")).toBe(answer);
    return;
  }
  const [, value, words] = /^\/\/ cause: (\S+) mentions (.*)/m.exec(text);
  const op = scan(text).operators.find(({ names }) => names.includes(value));
  expect(errors.filter(({ line }) => line < op.line || line > op.endLine)).toEqual([]);
  expect(new Set(errors.map(({ code }) => code)).size).toBe(1);
  const said = errors
    .flatMap(({ code, message, notes }) => [code, message, ...notes.map((note) => note.message)])
    .join("\n");
  for (const word of words.split(" "))
    expect(said).toMatch(/\d/.test(word) ? new RegExp(`(?<![\\w-])${word}(?!\\d)`) : word);
});
