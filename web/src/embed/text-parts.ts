/** Loaded when an embed shows or edits its text: it brings CodeMirror. */
export { DocumentEditor } from "../document/editor";
export { TextView } from "../text/TextView";
