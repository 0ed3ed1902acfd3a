import { useStore } from "zustand";
import { Banner } from "../app/Banners";
import type { Workspace } from "../app/workspace";
import { Button } from "../kit/Button";
import { applyUpdate, updates } from "./updates";

export function UpdateOffer({ workspace }: { workspace: Workspace }) {
  const offered = useStore(updates, (state) => state.offered);
  if (!offered) return null;
  return (
    <section aria-label="Update">
      <Banner tone="info" text="A new version of Shapewright is ready. Updating saves your work and reloads this tab.">
        <Button look="primary" onClick={() => void applyUpdate(workspace)}>
          Update
        </Button>
        <Button onClick={() => updates.setState({ offered: false })}>Later</Button>
      </Banner>
    </section>
  );
}
