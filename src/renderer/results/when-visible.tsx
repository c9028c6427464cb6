import { useEffect, useRef, useState, type ReactNode } from 'react';

interface Props {
  className: string;
  /** Kept free meanwhile, so that nothing moves when the children appear. */
  height?: number;
  always?: boolean;
  children: ReactNode;
}

/** Renders its children once it has been scrolled to: a long conversation has hundreds of grids and charts. */
export function WhenVisible({ className, height, always = false, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState(always);
  useEffect(() => {
    if (seen) return;
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setSeen(true),
    );
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, [seen]);
  return (
    <div ref={box} className={className} style={{ minHeight: height }}>
      <div>{seen && children}</div>
    </div>
  );
}
