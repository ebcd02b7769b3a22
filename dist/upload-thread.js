await (await import("./index.js")).uploadThread();
