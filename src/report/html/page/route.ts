import { useLayoutEffect, useState } from "preact/hooks";
import type { Row } from "../data.js";
import { suiteOf } from "./store.js";

/** All that the address holds, so that any state of the page is a link. `suite` and `case` name the open case. */
export type Route = Partial<
  Record<"view" | "suite" | "case" | "q" | "show" | "in" | "tag" | "grader", string>
>;

/** Changes some of the route. Only a `step` is one that the browser's Back button undoes. */
export type Go = (change: Route, step?: boolean) => void;

export function linkTo(route: Route): string {
  return `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;
}

export function routeOf(row: Row): Route {
  return { suite: suiteOf(row).name, case: row.id };
}

export function useRoute(): [Route, Go] {
  const read = (): Route => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  const [route, setRoute] = useState(read);
  useLayoutEffect(() => {
    const follow = (): void => setRoute(read());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const go: Go = (change, step) => {
    const next = { ...route, ...change };
    setRoute(next);
    try {
      history[step ? "pushState" : "replaceState"](null, "", linkTo(next));
    } catch {
      // Safari refuses more than 100 of these in 10 s, which a held key reaches. The next one catches up.
    }
  };
  return [route, go];
}
