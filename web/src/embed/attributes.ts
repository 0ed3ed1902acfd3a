/** What a page says to an embed. */
export type Source = { text: string } | { url: string };

export type Panes = "graph" | "text" | "both";

export interface Attributes {
  editable: boolean;
  view: Panes;
  theme: "light" | "dark" | null;
  sizes: string | null;
  function: string | null;
  focusValue: string | null;
  name: string | null;
  /** Where "Open in editor" leads; null for no such button. */
  editorUrl: string | null;
}

export const ATTRIBUTES = "src source editable view theme height sizes function focus-value name editor-url".split(" ");

/** The app stands beside embed.js. Once a bundler has taken the script elsewhere, only the page knows where it is. */
function appBesideScript(): string | null {
  const match = /^(.*\/)(embed\.js|src\/embed\/attributes\.ts)(\?|$)/.exec(import.meta.url);
  return match && !import.meta.url.includes("/node_modules/") ? match[1]! : null;
}

export function readAttributes(element: Element): Attributes {
  const read = (name: string) => element.getAttribute(name);
  const [view, theme] = [read("view"), read("theme")];
  return {
    editable: element.hasAttribute("editable") && read("editable") !== "false",
    view: view === "text" || view === "both" ? view : "graph",
    theme: theme === "light" || theme === "dark" ? theme : null,
    sizes: read("sizes"),
    function: read("function"),
    focusValue: read("focus-value"),
    name: read("name"),
    editorUrl: (read("editor-url") ?? appBesideScript()) || null,
  };
}

/** Removes the indentation that the surrounding HTML gave to inline text, and the blank lines around it. */
export function dedent(text: string): string {
  const body = text.replace(/^\s*\n/, "").trimEnd();
  const indent = (body.match(/^[ \t]*(?=\S)/gm) ?? []).reduce(
    (least, { length }) => Math.min(least, length),
    body.length,
  );
  return body && `${body.replace(new RegExp(`^[ \\t]{0,${indent}}`, "gm"), "")}\n`;
}
