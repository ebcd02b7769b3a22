// The child process in which a user's module runs. It ships unbundled, so it imports nothing else of ours.
import { existsSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
async function importFile(path) {
    if (/\.[cm]?js$/i.test(path))
        return import(pathToFileURL(path).href);
    // Node's own type stripping is absent from 20, and refuses enums and imports with no extension.
    const shipped = new URL("jiti/lib/jiti.mjs", import.meta.url);
    const { createJiti } = await import(existsSync(shipped) ? shipped.href : "jiti");
    return createJiti(path, { tsconfigPaths: true, jsx: true, interopDefault: true }).import(path);
}
/** The function asked for, or else the names of those that there are. */
async function load({ path, name }) {
    const exported = await importFile(path);
    // CommonJS puts its exports under `default`.
    const all = { ...(typeof exported.default === "object" && exported.default), ...exported };
    const inner = exported.default?.default;
    all.default = [exported.default, inner, exported].find((each) => typeof each === "function");
    const functions = Object.keys(all).filter((key) => typeof all[key] === "function");
    const chosen = name ?? (functions.length === 1 ? functions[0] : undefined) ?? "default";
    return functions.includes(chosen) ? all[chosen] : functions;
}
function describe(error) {
    if (!(error instanceof Error))
        return { text: typeof error === "string" ? error : JSON.stringify(error) };
    const { status, statusCode, code, cause } = error;
    const deeper = cause instanceof Error && cause !== error ? describe(cause) : undefined;
    const frame = error.stack
        ?.split("\n")
        .find((line) => /^\s+at (?!.*(node_modules|node:|jiti|module-host))/.test(line));
    return {
        text: `${error.name}: ${error.message}${frame ? ` (${frame.trim()})` : ""}`,
        status: status ?? statusCode ?? deeper?.status,
        code: code ?? deeper?.code,
    };
}
const channel = new Socket({ fd: 3 });
channel.on("end", () => process.exit()).on("error", () => process.exit());
let entry;
async function respond(request) {
    if (entry)
        return { value: await entry(request) };
    const loaded = await load(request);
    if (Array.isArray(loaded))
        return { functions: loaded };
    entry = loaded;
    return {};
}
createInterface({ input: channel }).on("line", (line) => {
    void respond(JSON.parse(line))
        .then((reply) => JSON.stringify(reply))
        .catch((error) => JSON.stringify({ thrown: describe(error) }))
        .then((text) => channel.write(`${text}\n`));
});
