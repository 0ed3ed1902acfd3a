import { runnerImport, type Plugin } from "vite";
import { inWeb } from "./paths.ts";

const MARK = "<!-- operator reference -->";

/** Writes the core's operator reference into operators.html, so that it can be read and searched with no script. */
export function reference(): Plugin {
  return {
    name: "shapewright:reference",
    async transformIndexHtml(html) {
      if (!html.includes(MARK)) return html;
      const { module } = await runnerImport<{ renderReference: () => Promise<string> }>(
        inWeb("src/reference/render.tsx"),
      );
      const page = await module.renderReference();
      return html.replace(MARK, () => page);
    },
  };
}
