// Serves the scripted model until it is stopped: node evals/shipping/demo/serve.js [PORT]
import { startScriptedModel } from "./scripted-model.js";

const port = process.argv[2] ?? "8787";
try {
  const { env } = await startScriptedModel(Number(port));
  console.error("Serving a scripted model, whose answers were written for the shipping example. Set:");
  for (const [name, value] of Object.entries(env)) console.log(`${name}=${value}`);
} catch (error) {
  console.error(`Cannot listen on port ${port}: ${error.message}\nName a free port, or 0 for any.`);
  process.exitCode = 2;
}
