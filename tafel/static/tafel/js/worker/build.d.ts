/** The name of this build, and the addresses of its script and styles. */
declare const BUILD: { name: string; files: string[] };
