import type { Connection, OnConnectEnd } from "@xyflow/react";
import type { DocumentModel } from "../document/model";
import { clientPoint, type GraphEditing } from "./context";
import type { Point } from "./scene";

/** What lies at a point of the screen, whether the graph is in the page or in a shadow root. */
function elementAt(graph: Element, { x, y }: Point): Element | null {
  const element = (graph.getRootNode() as Document | ShadowRoot).elementFromPoint(x, y);
  return graph.contains(element) ? element : null;
}

/** A connection may end on a port, anywhere on a card, or on nothing, which asks for a new operator. */
export function connectionHandlers(
  model: DocumentModel,
  editing: GraphEditing,
  graph: () => Element | null | undefined,
) {
  function onConnect({ source, sourceHandle, target, targetHandle }: Connection) {
    editing.connect(
      { node: Number(source), result: Number(sourceHandle) },
      { node: Number(target), operand: Number(targetHandle) },
    );
  }

  const onConnectEnd: OnConnectEnd = (event, { isValid, fromHandle }) => {
    const root = graph();
    const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
    const under = root && pointer && elementAt(root, clientPoint(pointer));
    if (isValid || !fromHandle || !pointer || !under) return;

    const [node, index] = [Number(fromHandle.nodeId), Number(fromHandle.id)];
    const cardElement = under.closest<HTMLElement>("[data-node]");
    const card = model.state.cards.get(Number(cardElement?.dataset.node));
    if (!cardElement || !card) {
      const attachment =
        fromHandle.type === "source" ? { inputs: [{ node, result: index }] } : { edge: { node, operand: index } };
      editing.chooseOperator(attachment, clientPoint(pointer));
    } else if (card.id === node) {
      return;
    } else if (fromHandle.type === "target") {
      if (card.outputs.length > 0) editing.connect({ node: card.id, result: 0 }, { node, operand: index });
    } else {
      const { left, width } = cardElement.getBoundingClientRect();
      const x = ((pointer.clientX - left) / width) * cardElement.offsetWidth;
      const row = under.closest<HTMLElement>("[data-operand]")?.dataset.operand;
      const ports = card.inputs.toSorted((a, b) => Math.abs(a.x - x) - Math.abs(b.x - x));
      const nearest = card.rows.find(({ operand }) => String(operand) === row) ?? ports[0] ?? card.rows[0];
      if (nearest) editing.connect({ node, result: index }, { node: card.id, operand: nearest.operand });
      else model.notify(`${card.title} takes no operand.`, "error");
    }
  };

  return { onConnect, onConnectEnd };
}
