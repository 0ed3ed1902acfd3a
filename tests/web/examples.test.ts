import { expect, test } from "vitest";
import { EXAMPLES } from "../../web/src/examples";
import { openDocument } from "./support/core";

test.each(EXAMPLES)("$title shows what its tile says", async ({ title, text, motto, sizes }) => {
  const { model } = await openDocument(text);
  const { view, cards } = model.state;
  if (title === "Find the mistakes") {
    expect(view.problems.map(({ code }) => code.split(".")[0])).toEqual(["conv2d", "add", "matmul"]);
    return;
  }
  const shapes = [...cards.values()].flatMap((card) => card.outputs.map(({ shape }) => shape.text));
  expect([...shapes, ...view.requirements.map((requirement) => requirement.text)]).toContain(motto);

  model.setSizes(sizes ?? {});
  await model.settled();
  expect(model.state.view.problems).toEqual([]);
});
