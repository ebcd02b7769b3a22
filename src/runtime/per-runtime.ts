import type { Runtime } from "./runtime.js";

/** Something that all the targets and graders of one invocation share, and that goes when it does. */
export function perRuntime<T extends object>(make: () => T): (runtime: Runtime) => T {
  const kept = new WeakMap<Runtime, T>();
  return (runtime) => {
    const value = kept.get(runtime) ?? make();
    kept.set(runtime, value);
    return value;
  };
}
