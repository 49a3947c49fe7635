import { createContext, use, useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { Failure, Loading } from '../../ui/states';
import type { typeset } from './typeset';

type Typeset = typeof typeset;
const TypesetContext = createContext<Typeset | undefined>(undefined);

/** Holds page content back until the typesetter has loaded. If it cannot load, the overlay stays. */
export function MathGate({ children }: { children: ReactNode }): ReactElement {
  const [state, setState] = useState<{ typeset?: Typeset; error?: Error }>({});
  useEffect(() => {
    import('./typeset').then(setState, (error: Error) => {
      console.error('Math typesetting failed to load.', error);
      setState({ error });
    });
  }, []);

  if (state.error) {
    return (
      <Failure
        title="Could not load math typesetting"
        error={state.error}
        onRetry={() => location.reload()}
      />
    );
  }
  return state.typeset ? <TypesetContext value={state.typeset}>{children}</TypesetContext> : <Loading />;
}

/** TeX, in the line or displayed. It must stand inside a `MathGate`. */
export function Formula({ tex, isDisplayed = false }: { tex: string; isDisplayed?: boolean }): ReactElement {
  const render = use(TypesetContext)!;
  return <span ref={(element) => void (element && render(tex, element, isDisplayed))} />;
}
