import { EditorView } from "@codemirror/view";

const floating = {
  border: "none",
  borderRadius: "var(--radius)",
  background: "var(--surface)",
  boxShadow: "var(--shadow-float)",
  color: "var(--ink)",
};

/** Every colour is a design token, so one theme serves light and dark. */
export const look = EditorView.theme({
  "&": { height: "100%", background: "var(--surface)", color: "var(--ink)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "400 12px/20px var(--font-code)", fontVariantLigatures: "none" },
  ".cm-content": { padding: "10px 0 40px", caretColor: "var(--ink)", outline: "none" },
  // As a stacking context, a line that has not changed is not painted again.
  ".cm-line": { padding: "0 16px 0 4px", isolation: "isolate" },
  ".cm-gutters": { border: "none", background: "var(--surface)", color: "var(--code-comment)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "32px", padding: "0 2px 0 8px", fontSize: "11px" },
  ".cm-gutter-lint": { width: "14px" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "0" },
  // CodeMirror draws its marks as data: images, which a strict CSP blocks.
  ".cm-lint-marker": { content: "normal", width: "14px", textAlign: "center", fontWeight: "800" },
  ".cm-lint-marker-error::before": { content: '"●"', color: "var(--error)" },
  ".cm-lint-marker-warning::before": { content: '"▲"', color: "var(--warning)" },
  ".cm-lint-marker-info::before": { content: '"i"', color: "var(--muted)" },
  ".cm-lintRange": { backgroundImage: "none", paddingBottom: "0", textUnderlineOffset: "3px" },
  ".cm-lintRange-error": { textDecoration: "underline wavy var(--error) 1px" },
  ".cm-lintRange-warning": { textDecoration: "underline dashed var(--warning) 1px" },
  ".cm-lintRange-info": { textDecoration: "underline dotted var(--muted) 1px" },
  ".cm-diagnostic": { margin: "0", padding: "0", border: "none" },
  ".cm-matchingBracket, &.cm-focused .cm-matchingBracket": { background: "var(--hover)" },
  ".cm-searchMatch": { background: "var(--lit-soft)" },
  ".cm-searchMatch-selected": { background: "var(--lit-soft)", outline: "1px solid var(--lit)" },
  ".cm-panels": { background: "var(--sunken)", color: "var(--ink)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--line)" },
  ".cm-textfield, .cm-button": {
    padding: "3px 8px",
    border: "1px solid var(--line-strong)",
    borderRadius: "var(--radius-small)",
    background: "var(--surface)",
    fontSize: "12px",
  },
  ".cm-tooltip": floating,
  ".cm-tooltip-section:not(:first-child)": { borderTop: "1px solid var(--line)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxHeight: "16em", padding: "4px", font: "12px var(--font-code)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 8px", borderRadius: "4px" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent-soft)", color: "var(--ink)" },
  ".cm-completionDetail": { marginLeft: "12px", color: "var(--muted)", font: "12px var(--font-ui)" },
  ".cm-completionMatchedText": { color: "var(--accent)", fontWeight: "700", textDecoration: "none" },

  ".sw-selected-line": {
    background: "color-mix(in srgb, var(--accent) 7%, transparent)",
    boxShadow: "inset 2px 0 var(--accent)",
  },
  ".sw-hint": {
    marginLeft: "5px",
    padding: "1px 5px",
    borderRadius: "4px",
    background: "var(--accent-soft)",
    color: "var(--accent)",
    fontSize: "11px",
    fontWeight: "400",
  },
  ".sw-tip": {
    display: "grid",
    gap: "4px",
    maxWidth: "min(440px, 86vw)",
    padding: "8px 10px",
    font: "12px/1.45 var(--font-ui)",
    overflowWrap: "anywhere",
  },
  ".sw-tip-title": { fontWeight: "600" },
  ".sw-fix": { padding: "4px 8px", borderRadius: "4px", background: "var(--accent-soft)", color: "var(--accent)" },
  ".sw-fix:hover": { textDecoration: "underline" },
});
