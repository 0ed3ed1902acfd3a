import { useCallback, useSyncExternalStore } from "react";
import { useStore } from "zustand";
import type { Theme } from "../theme/colours";
import type { Workspace } from "./workspace";

function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const media = matchMedia(query);
      media.addEventListener("change", onChange);
      return () => media.removeEventListener("change", onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}

/** One pane at a time, with every panel in a sheet below it. app.css has the same breakpoint. */
export const useNarrow = () => useMedia("(width < 900px)");

export function useTheme(workspace: Workspace): Theme {
  const chosen = useStore(workspace.preferences, (preferences) => preferences.theme);
  const system = useMedia("(prefers-color-scheme: dark)") ? "dark" : "light";
  return chosen === "light" || chosen === "dark" ? chosen : system;
}

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Writes `Ctrl+Z` as the user's keyboard has it. */
export const keyName = (keys: string) => (IS_APPLE ? keys.replace("Ctrl", "⌘").replace("Alt", "⌥") : keys);
