/** The iframe page: one element, whose attributes are the query's parameters and whose document is the fragment. */
import { isShareLink } from "../share/fragment";

const PARAMETERS = ["src", "editable", "view", "theme", "sizes", "function", "focus-value", "name"];

function show() {
  const graph = document.createElement("shapewright-graph");
  graph.setAttribute("height", "100%");
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (PARAMETERS.includes(name)) graph.setAttribute(name, value);
  }
  if (isShareLink(location.hash)) graph.setAttribute("src", location.hash);
  document.body.replaceChildren(graph);
}

addEventListener("hashchange", show);
show();
