import {
  METRICS,
  type Card,
  type InputPort,
  type NodeId,
  type OutputPort,
  type ShapeView,
} from "../../../wasm/src/session-types";
import type { Attachment } from "./context";
import type { Point, Scene } from "./scene";

export interface ShapeLabel extends Point {
  key: string;
  /** The index of the node whose result it shows. */
  source: number;
  port: OutputPort;
  name: string;
  shape: ShapeView;
  /** The element type, where the operator changed it. */
  element: string | null;
  /** Where an operator added at this label goes: on its edge, or after the value if it has none or several. */
  attachment: Attachment;
}

/** One label for each spot on `edges`, and one under each unused result of `nodes`. */
export function placeLabels(
  scene: Scene,
  cards: ReadonlyMap<NodeId, Card>,
  nodes: readonly number[],
  edges: readonly number[],
): ShapeLabel[] {
  const labels = new Map<string, ShapeLabel>();
  const spots = new Map<string, number>();

  function place(source: number, result: number, spot: Point, edge?: InputPort) {
    const card = cards.get(scene.id(source));
    const output = card?.outputs.find((candidate) => candidate.result === result);
    const value = `${scene.id(source)}:${result}`;
    const where = `${value}@${Math.round(spot.x)},${Math.round(spot.y)}`;
    if (!card || !output) return;
    const port = { node: card.id, result };
    const shared = labels.get(where);
    if (shared) {
      shared.attachment = { inputs: [port] };
      return;
    }
    const key = `${value}:${spots.get(value) ?? 0}`;
    spots.set(value, (spots.get(value) ?? 0) + 1);
    const { name, shape } = output;
    const element = card.inputs[0] && card.inputs[0].shape.element !== shape.element ? shape.element : null;
    labels.set(where, {
      key,
      source,
      port,
      name,
      shape,
      element,
      attachment: edge ? { edge } : { inputs: [port] },
      ...spot,
    });
  }

  for (const edge of edges) {
    const { source, result, target, operand } = scene.edge(edge);
    place(source, result, scene.labelSpot(edge), { node: scene.id(target), operand });
  }
  for (const node of nodes) {
    const box = scene.box(node);
    for (const { result, x } of cards.get(scene.id(node))?.outputs ?? []) {
      if (spots.has(`${scene.id(node)}:${result}`)) continue;
      place(node, result, { x: box.x + x, y: box.y + box.height + METRICS.layerGap / 2 });
    }
  }
  return [...labels.values()];
}
