const sheets = new Map<string, CSSStyleSheet>();

/** Constructed sheets are parsed once for all embeds, and need no `unsafe-inline` in the page's policy. */
export function adoptStyles(root: ShadowRoot, css: string) {
  let sheet = sheets.get(css);
  if (!sheet) {
    sheets.set(css, (sheet = new CSSStyleSheet()));
    sheet.replaceSync(css);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
