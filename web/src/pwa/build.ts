/** What the service worker knows of the build that it serves. */
export interface Build {
  /** A hash of every file. */
  version: string;
  files: BuildFile[];
}

export interface BuildFile {
  path: string;
  /** For a file whose name is the same in every build: the assets that it names, by which this build's is known. */
  mentions: string[];
}
