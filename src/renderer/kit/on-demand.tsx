import { useEffect, useState, type ComponentType, type ReactNode } from 'react';

/**
 * A component whose code loads when it is first shown, or on `preload`.
 * React's own `lazy` holds every such component back for at least 300 ms.
 */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
  meanwhile?: (props: Props) => ReactNode,
) {
  let outcome: { Component: ComponentType<Props> } | { error: unknown } | undefined;
  const preload = () =>
    load().then(
      (Component) => (outcome = { Component }),
      (error: unknown) => (outcome = { error }),
    );

  function OnDemand(props: Props) {
    const [loaded, setLoaded] = useState(outcome);
    useEffect(() => {
      if (!loaded) void preload().then(setLoaded);
    }, [loaded]);
    if (loaded && 'error' in loaded) throw loaded.error;
    return loaded ? <loaded.Component {...props} /> : meanwhile?.(props);
  }
  return Object.assign(OnDemand, { preload });
}
