import { useViewportStore } from "@xyflow/react";
import { Maximize, Minus, Plus } from "lucide-react";
import { memo } from "react";
import { Button } from "../kit/Button";
import type { Camera } from "./camera";
import { ZOOM_STEP } from "./navigation";

export const ZoomControls = memo(function ZoomControls({ camera }: { camera: Camera }) {
  const percent = useViewportStore(({ transform }) => Math.round(transform[2] * 100));
  return (
    <div className="sw-island sw-zoom" role="group" aria-label="Zoom">
      <Button icon={Minus} label="Zoom out" shortcut="-" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
      <Button className="sw-zoom-level" title="Actual size (0)" onClick={camera.actualSize}>
        {percent || "<1"}%
      </Button>
      <Button icon={Plus} label="Zoom in" shortcut="+" onClick={() => camera.zoomBy(ZOOM_STEP)} />
      <Button icon={Maximize} label="Fit the graph" shortcut="F" onClick={camera.fit} />
    </div>
  );
});
