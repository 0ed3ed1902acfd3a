import { useReactFlow } from "@xyflow/react";
import { useEffect, useImperativeHandle, type Ref, type RefObject } from "react";
import { METRICS } from "../../../wasm/src/session-types";
import type { DocumentEditor } from "../document/editor";
import { clientPoint, type Attachment } from "../graph/context";
import type { Point } from "../graph/scene";
import { OPERATOR_DRAG } from "../palette/OperatorPalette";
import { additionOf, regionAt } from "./commands";

export interface Placement {
  /** Adds an operator that takes nothing from the graph, at a point of the screen. */
  addAt(op: string, at: Point): void;
}

interface DropTargetProps {
  ref: Ref<Placement>;
  editor: DocumentEditor;
  graph: RefObject<HTMLElement | null>;
  onDropped: () => void;
}

function attachmentUnder(target: Element): Attachment | null {
  const node = target.closest<HTMLElement>("[data-node]")?.dataset;
  if (node?.kind === "output") return { edge: { node: Number(node.node), operand: 0 } };
  if (node) return { inputs: [{ node: Number(node.node), result: 0 }] };
  const edge = target.closest<SVGElement>("[data-edge]")?.dataset.edge?.split(":");
  return edge ? { edge: { node: Number(edge[0]), operand: Number(edge[1]) } } : null;
}

function addAt(editor: DocumentEditor, op: string, point: Point) {
  const corner = { x: Math.round(point.x - METRICS.cardWidth / 2), y: Math.round(point.y - METRICS.headerHeight / 2) };
  void editor.edit(additionOf(op, { inputs: [] }, regionAt(editor.model, point)), corner);
}

/** Takes an operator dragged from the palette: after a node, onto an edge, or at an empty spot. */
export function DropTarget({ ref, editor, graph, onDropped }: DropTargetProps) {
  const { screenToFlowPosition } = useReactFlow();
  useImperativeHandle(ref, () => ({ addAt: (op, at) => addAt(editor, op, screenToFlowPosition(at)) }));

  useEffect(() => {
    const element = graph.current;
    const accepts = ({ dataTransfer, target }: DragEvent) =>
      dataTransfer?.types.includes(OPERATOR_DRAG) && (target as Element).closest(".react-flow");
    const over = (event: DragEvent) => accepts(event) && event.preventDefault();
    function drop(event: DragEvent) {
      const op = accepts(event) && event.dataTransfer?.getData(OPERATOR_DRAG);
      if (!op) return;
      event.preventDefault();
      onDropped();
      const attachment = attachmentUnder(event.target as Element);
      if (attachment) void editor.edit(additionOf(op, attachment));
      else addAt(editor, op, screenToFlowPosition(clientPoint(event)));
    }
    element?.addEventListener("dragover", over);
    element?.addEventListener("drop", drop);
    return () => {
      element?.removeEventListener("dragover", over);
      element?.removeEventListener("drop", drop);
    };
  }, [editor, graph, onDropped, screenToFlowPosition]);

  return null;
}
