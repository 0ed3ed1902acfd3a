import { expect, test } from "vitest";
import { annotate, optionWords, stripAnnotations } from "./annotate.mjs";

const source = `func.func @f(%x: tensor<?xf32>) {
  %a = tosa.abs %x
      : (tensor<?xf32>) -> tensor<?xf32>
  return
}
`;

test("annotations follow whole statements, and stripping them gives the source back", () => {
  const values = [
    { name: "%x", op: null, line: 1, type: "tensor<?xf32>", shape: ["H"] },
    { name: "%a", op: "tosa.abs", line: 2, type: "tensor<?xf32>", shape: ["_1"], formula: ["(H + 1) // 2"] },
  ];
  const requirements = [{ text: "H = 2k + 1", imposedBy: [{ value: "%a" }, { value: "%a" }] }];
  const diagnostics = [{ severity: "error", code: "a.b", message: "wrong", line: 3, fixes: [{ message: "mend" }] }];
  const text = annotate(source, { functions: [{ line: 1, values, requirements }], diagnostics });
  expect(text.split("\n").slice(3)).toEqual([
    "  //> %a: [(H + 1)/2] = [?]",
    "      //> error[a.b]: wrong",
    "      //> fix: mend",
    "  return",
    "}",
    "//> requires: H = 2k + 1 (from %a)",
    "",
  ]);
  expect(stripAnnotations(text)).toBe(source);
});

test("options may be quoted and spread over lines", () => {
  expect(optionWords('// options: --input "%x=N, 3"\n// options: --set N=2\n')).toEqual([
    "--input",
    "%x=N, 3",
    "--set",
    "N=2",
  ]);
});
