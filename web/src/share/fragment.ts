/** What marks a URL fragment as a share link. Apart from link.ts, so that looking for one costs nothing. */
export const LINK_PREFIX = "#share=";

export const isShareLink = (fragment: string) => fragment.startsWith(LINK_PREFIX);
