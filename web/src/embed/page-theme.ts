/** Tells whether the page around an element is dark by looking at it, since each site switches in its own way. */
import type { Theme } from "../theme/colours";

let pixel: CanvasRenderingContext2D | null | undefined;

/** From 0 to 1, or null for a colour that is mostly transparent. A canvas reads every syntax that CSS has. */
function lightnessOf(colour: string): number | null {
  pixel ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pixel || colour === "" || colour === "rgba(0, 0, 0, 0)") return null;
  // The plain form is parsed here, since a browser that resists fingerprinting scrambles what a canvas gives back.
  let channels: Iterable<number> | undefined = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(colour)?.slice(1).map(Number);
  if (!channels) {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    channels = pixel.getImageData(0, 0, 1, 1).data;
  }
  const [red = 0, green = 0, blue = 0, alpha = 255] = channels;
  return alpha < 128 ? null : (0.2126 * red + 0.7152 * green + 0.0722 * blue) / 255;
}

function ancestorsOf(element: Element): Element[] {
  const parent = element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host;
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

export function pageTheme(element: Element): Theme {
  for (const ancestor of ancestorsOf(element)) {
    const lightness = lightnessOf(getComputedStyle(ancestor).backgroundColor);
    if (lightness !== null) return lightness < 0.5 ? "dark" : "light";
  }
  // With no background of its own, a page shows the browser's, against which its text must stand out.
  return (lightnessOf(getComputedStyle(element).color) ?? 0) > 0.5 ? "dark" : "light";
}

/** Calls back whenever the page's colours may have changed. Returns the function that stops it. */
export function watchPageTheme(element: Element, onChange: () => void): () => void {
  const observer = new MutationObserver(onChange);
  for (const ancestor of ancestorsOf(element)) observer.observe(ancestor, { attributes: true });
  // Some sites switch by adding or disabling a style sheet, and some fade from one theme to the other.
  observer.observe(document.head, { attributes: true, childList: true, subtree: true });
  const controller = new AbortController();
  const options = { signal: controller.signal, capture: true };
  document.head.addEventListener("load", onChange, options);
  document.addEventListener("transitionend", (event) => event.propertyName.endsWith("color") && onChange(), options);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", onChange, options);
  return () => {
    observer.disconnect();
    controller.abort();
  };
}
