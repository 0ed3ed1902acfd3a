/** Loaded for an editable embed. */
export { GraphEditor } from "../editing/GraphEditor";
export { Inspector } from "../inspector/Inspector";
export { default as css } from "../theme/editor.css?inline";
