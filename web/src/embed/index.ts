/** embed.js. Whatever it imports statically is loaded by every page that has the script tag, so that stays tiny. */
import { ShapewrightGraph } from "./element";

// A page may have the script tag twice, and a site generator may import this module where there is no DOM.
if (typeof customElements !== "undefined" && !customElements.get("shapewright-graph")) {
  customElements.define("shapewright-graph", ShapewrightGraph);
}

export { ShapewrightGraph };
