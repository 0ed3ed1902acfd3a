import type { Locator } from "playwright-core";
import { expect, test } from "vitest";
import { useSite } from "./support/app";

const visit = useSite();

function expectWithin(inner: Locator, outer: Locator) {
  async function isWithin() {
    const [a, b] = await Promise.all([inner.boundingBox(), outer.boundingBox()]);
    return a.x >= b.x && a.y >= b.y && a.x + a.width <= b.x + b.width && a.y + a.height <= b.y + b.height;
  }
  return expect.poll(isWithin).toBe(true);
}

/** A chain of `count` operators on `%x`, which ends in a fork that is wider than the chain. */
function chain(count: number) {
  const type = "tensor<?x4xf32>";
  const abs = (name: string, operand: string) => `  ${name} = tosa.abs ${operand} : (${type}) -> ${type}`;
  return [
    `func.func @main(%x: ${type} {shapewright.shape = "N, 4"}) -> ${type} {`,
    ...Array.from({ length: count }, (_, at) => abs(`%v${at}`, at > 0 ? `%v${at - 1}` : "%x")),
    abs("%left", `%v${count - 1}`),
    abs("%right", `%v${count - 1}`),
    `  %sum = tosa.add %left, %v${count - 1} : (${type}, ${type}) -> ${type}`,
    `  return %sum : ${type}`,
    "}",
  ].join("\n");
}

test("a stride that does not fit is drawn as an error, and a legal leftover is not", async () => {
  const app = await visit();
  const diagram = app.page.locator(".sw-window").first();
  await app.openExample("CNN");
  await app.card("%conv1").click();
  await app.set("stride y", "2");
  await app.expectText(diagram.locator("code"), /^y 28 → \?$/);
  await app.page.locator('.sw-window[data-error] [data-cell="unused"]').waitFor();

  await app.openFile(
    "old.mlir",
    `func.func @main(%x: tensor<1x7x7x1xf32>) -> tensor<1x3x3x1xf32> {
      %y = "tosa.max_pool2d"(%x) {kernel = [2, 2], stride = [2, 2], pad = [0, 0, 0, 0]}
          : (tensor<1x7x7x1xf32>) -> tensor<1x3x3x1xf32>
      return %y : tensor<1x3x3x1xf32>
    }`,
  );
  await app.card("%y").click();
  await diagram.locator('[data-cell="unused"]').waitFor();
  expect(await diagram.getAttribute("data-error")).toBeNull();
});

test("an opened loop comes into sight whole", async () => {
  const app = await visit();
  await app.openExample("While loop");
  await app.button("Open regions").click();
  await expectWithin(app.page.locator(".sw-card[data-open]"), app.page.locator(".sw-graph"));
});

test("an explanation gives the size first, and folds the steps that keep it", async () => {
  const app = await visit();
  await app.openFile("chain.mlir", chain(12));
  await app.label("%v4").getByRole("button", { name: "N", exact: true }).click();
  await app.expectText(app.page.locator(".sw-explained-size"), /^N$/);
  const values = () => app.page.locator(".sw-step .sw-row code").allTextContents();
  expect(await values()).toEqual(["%x", "%v4"]);
  await app.button("Show 4 steps that keep the size").click();
  await expect.poll(values).toEqual(["%x", "%v0", "%v1", "%v2", "%v3", "%v4"]);
});

test("errors are listed before lesser problems", async () => {
  const app = await visit();
  await app.openFile(
    "mixed.mlir",
    `func.func @main(%x: tensor<2xf32>, %y: tensor<3xf32>) {
      %a = tosa.abs %x : (tensor<?xf32>) -> tensor<2xf32>
      %b = tosa.add %x, %y : (tensor<2xf32>, tensor<3xf32>) -> tensor<?xf32>
      return
    }`,
  );
  await app.expectText(app.page.locator(".sw-problem-head > code"), /line 3\n.*line 2$/);
});

test("opening the dock keeps the selected line in sight", async () => {
  const app = await visit();
  await app.openFile("chain.mlir", chain(60));
  await app.page.locator(".cm-line", { hasText: "%v34 " }).first().click();
  await app.page.locator(".sw-selected-line").waitFor();
  await app.tab("Values").click();
  await app.page.getByRole("table").waitFor();
  await expectWithin(app.page.locator(".sw-selected-line span").first(), app.page.locator(".cm-scroller"));
});

test("on a phone a long graph opens centred, and the table shows the numbers of a long formula", async () => {
  const app = await visit({ viewport: { width: 390, height: 800 } });
  await app.tab("Values").click();
  const cell = app.page.getByRole("cell").filter({ hasText: "H/8" }).first();
  await expectWithin(cell.locator(".sw-shape-value button").last(), cell);

  await app.openFile("chain.mlir", chain(30));
  await app.button("Cost overlay").click();
  const input = await app.card("%x").boundingBox();
  expect(input.x + input.width / 2).toBeCloseTo(195, -1);
  expect((await app.field("Cost shown").boundingBox()).x).toBeGreaterThan(input.x + input.width);
});
