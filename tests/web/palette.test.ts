import { expect, test } from "vitest";
import { additionOf } from "../../web/src/editing/commands";
import { EMPTY_GRAPH } from "../../web/src/examples";
import { openDocument } from "./support/core";

test.each([15, 19, 22])("every operator in the palette of LLVM %d can be added with no error", async (llvm) => {
  const { model, editor } = await openDocument(EMPTY_GRAPH, { options: { llvm } });
  const catalogue = await model.ask("catalogue");
  expect(catalogue.length).toBeGreaterThan(60);
  for (const { op } of catalogue) {
    expect.soft(await editor.edit(additionOf(op, { inputs: [] })), `${op}: ${model.state.notice.text}`).toBe(true);
    expect
      .soft(
        model.state.view.problems.filter(({ severity }) => severity === "error"),
        model.text,
      )
      .toEqual([]);
    editor.replaceText(EMPTY_GRAPH);
  }
});
