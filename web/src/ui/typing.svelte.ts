/** The answer to a question that changes as someone types. */

const PAUSE_MS = 120;

/** Call it while a component starts. `ask` reads what it depends on, and gives the call to make once that has settled. */
export function whileTyping<Value>(ask: () => (() => Promise<Value>) | undefined): { value?: Value } {
  let value: Value | undefined = $state.raw();
  $effect(() => {
    const call = ask();
    let isCurrent = true;
    const timer = setTimeout(async () => {
      const answered = await call?.().catch(() => undefined);
      if (isCurrent) value = answered;
    }, PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  });
  return {
    get value() {
      return value;
    },
  };
}
