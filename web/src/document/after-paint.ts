/** A hidden page paints no frames. */
const LONGEST_WAIT_MS = 100;

/** Resolves once the next frame has been painted, and the tasks that were waiting behind it have run. */
export function afterPaint(): Promise<void> {
  if (typeof requestAnimationFrame === "undefined") return Promise.resolve();
  return new Promise((resolve) => {
    setTimeout(resolve, LONGEST_WAIT_MS);
    requestAnimationFrame(() => setTimeout(resolve, 1));
  });
}
