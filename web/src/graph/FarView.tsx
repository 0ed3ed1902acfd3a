import { useReactFlowStoreApi } from "@xyflow/react";
import { useLayoutEffect, useRef } from "react";
import type { Theme } from "../theme/colours";
import { drawEdges, drawNodes, prepareCanvas, type Emphasis } from "./draw";
import type { Scene } from "./scene";

/** The graph from afar, drawn under React Flow's empty pane, which still does the panning and zooming. */
export function FarView({ scene, theme, emphasis }: { scene: Scene; theme: Theme; emphasis: Emphasis }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { viewportStore } = useReactFlowStoreApi();

  useLayoutEffect(() => {
    let frame = 0;
    function draw() {
      frame = 0;
      const { transform, width, height } = viewportStore.getState();
      const [x, y, zoom] = transform;
      const context = canvas.current && prepareCanvas(canvas.current, width, height);
      if (!context) return;
      const projection = { x, y, scaleX: zoom, scaleY: zoom, width, height };
      drawEdges(context, scene, projection, theme);
      drawNodes(context, scene, projection, theme, emphasis);
    }
    draw();
    const unsubscribe = viewportStore.subscribe(() => (frame ||= requestAnimationFrame(draw)));
    return () => {
      unsubscribe();
      cancelAnimationFrame(frame);
    };
  }, [scene, theme, emphasis, viewportStore]);

  return <canvas ref={canvas} className="sw-far-view" aria-hidden />;
}
