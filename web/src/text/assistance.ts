import { acceptCompletion, autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { hoverTooltip, keymap } from "@codemirror/view";
import type { DocumentModel } from "../document/model";
import { element } from "./decorations";

export function completion(model: DocumentModel): Extension {
  async function complete(context: CompletionContext) {
    if (!context.explicit && !context.matchBefore(/[%a-z_][\w.]*/i)) return null;
    const found = await model.ask("complete", context.pos);
    if (!found) return null;
    const options = found.options.map(({ label, detail, insert }) => ({ label, detail, apply: insert }));
    return { from: found.from, to: Math.max(found.to, context.pos), options, validFor: /^[%\w.]+$/ };
  }
  return [autocompletion({ override: [complete], icons: false }), keymap.of([{ key: "Tab", run: acceptCompletion }])];
}

export function hover(model: DocumentModel): Extension {
  return hoverTooltip(async (_view, offset) => {
    const found = await model.ask("hover", offset);
    if (!found) return null;
    const dom = element("div", "sw-tip");
    dom.append(
      element("div", "sw-tip-title sw-code", found.title),
      ...found.lines.map((line) => element("div", "", line)),
    );
    return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
  });
}
