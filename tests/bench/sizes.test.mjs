import { expect, test } from "vitest";
import { measure } from "./suites/sizes.mjs";

test("downloads are within their budgets", async () => {
  for await (const { measure: name, value, atMost } of measure()) expect.soft(value, name).toBeLessThanOrEqual(atMost);
});
