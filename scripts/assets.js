/** Files that the bundle needs beside it, as [from, name in dist/]. */
export const ASSETS = [];
