import { useLayoutEffect, useRef, type ReactNode } from 'react';

const MARGIN = 16;

/** Brings a turn into view: all of it where it fits, otherwise from its start. */
function reveal(scroller: HTMLElement, turn: HTMLElement): void {
  const end = turn.offsetTop + turn.offsetHeight + 2 * MARGIN - scroller.clientHeight;
  scroller.scrollTop = Math.min(turn.offsetTop - MARGIN, Math.max(scroller.scrollTop, end));
}

interface Props {
  /** Changes when a turn is added at the end, or the last one is answered. */
  latest: string;
  /** Changes when earlier turns are added at the start. */
  earlier: number;
  children: ReactNode;
}

/** The scrolling list of turns. */
export function Transcript({ latest, earlier, children }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const first = useRef<{ turn: HTMLElement; top: number }>(null);

  useLayoutEffect(() => {
    const box = scroller.current!;
    const last = box.querySelector<HTMLElement>('.turn:last-of-type');
    if (!last) return;
    reveal(box, last);
    if (last.ariaBusy !== 'true') return;
    // Follows a streamed answer as it grows.
    const growth = new ResizeObserver(() => reveal(box, last));
    growth.observe(last);
    return () => growth.disconnect();
  }, [latest]);

  useLayoutEffect(() => {
    const box = scroller.current!;
    if (first.current) box.scrollTop = first.current.turn.offsetTop - first.current.top;
    const turn = box.querySelector<HTMLElement>('.turn');
    first.current = turn && { turn, top: turn.offsetTop };
  }, [earlier]);

  return (
    <div ref={scroller} className="transcript">
      {children}
    </div>
  );
}
