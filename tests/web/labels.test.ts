import { expect, test } from "vitest";
import { placeLabels } from "../../web/src/graph/labels";
import { openDocument } from "./support/core";

const type = "tensor<1000x2000x3000x4000xf32>";
const FORK_AND_JOIN = `func.func @main(%x: ${type}) {
  %a = tosa.abs %x : (${type}) -> ${type}
  %b = tosa.exp %x : (${type}) -> ${type}
  %c = tosa.add %a, %b : (${type}, ${type}) -> ${type}
  return
}`;

test("long shapes share a label at a fork, stand apart at a join, and show under an unused result", async () => {
  const { model } = await openDocument(FORK_AND_JOIN);
  const { scene, cards } = model.state;
  const labels = placeLabels(scene, cards, [...Array(scene.nodeCount).keys()], [...Array(scene.edgeCount).keys()]);
  expect(labels.map(({ name }) => name).sort()).toEqual(["%a", "%b", "%c", "%x"]);
  const [a, b] = ["%a", "%b"].map((name) => labels.find((label) => label.name === name));
  expect(Math.abs(a.x - b.x)).toBeGreaterThan(7.2 * a.shape.text.length);
});
