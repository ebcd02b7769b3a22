import { useLayoutEffect } from "preact/hooks";

/** Shortcuts by `event.key`, for as long as the component is shown. Typing and the browser's own keys win. */
export function useKeys(actions: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const typing = event.target instanceof Element && event.target.matches("input, select");
      if (!typing) pressKey(event, actions);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

export function pressKey(event: KeyboardEvent, actions: Record<string, () => void>): void {
  const action = actions[event.key];
  if (!action || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  event.preventDefault();
  action();
}
