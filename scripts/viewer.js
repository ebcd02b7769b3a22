export async function writeViewer() {}
