import { Chart, type ChartEvent } from 'chart.js';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Cell } from '../../shared/cells.ts';
import { useTheme } from '../state/theme.ts';
import { chartConfig } from './chart-config.ts';
import { liesDown, type ChartData } from './chart-data.ts';

interface Props {
  data: ChartData;
  onDrill?(row: Cell[]): void;
}

export function ChartCanvas({ data, onDrill }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { dark } = useTheme();
  const [width, setWidth] = useState<number>();
  const horizontal = liesDown(data, width);

  const onPointer = useEffectEvent((event: ChartEvent, _: unknown, chart: Chart) => {
    const [hit] = chart.getElementsAtEventForMode(event.native!, 'nearest', { intersect: true }, false);
    const row = onDrill && hit && data.series[hit.datasetIndex]?.points[hit.index]?.row;
    chart.canvas.style.cursor = row ? 'pointer' : '';
    if (row && event.type === 'click') onDrill(row);
  });

  useEffect(() => {
    let chart: Chart | undefined;
    function draw(theme: 'light' | 'dark') {
      chart?.destroy();
      const config = chartConfig(data, theme, horizontal);
      chart = new Chart(canvas.current!, {
        ...config,
        options: {
          ...config.options,
          onHover: (...args) => onPointer(...args),
          onResize: (_, size) => setWidth(size.width),
        },
      });
    }
    // Paper is white and of another width, and printing waits for no render.
    const printing = matchMedia('print');
    const drawForMedium = () => draw(dark && !printing.matches ? 'dark' : 'light');
    drawForMedium();
    printing.addEventListener('change', drawForMedium);
    return () => {
      printing.removeEventListener('change', drawForMedium);
      chart?.destroy();
    };
  }, [data, dark, horizontal]);

  return <canvas ref={canvas} role="img" aria-label={`${data.y.label} by ${data.x.label}: ${data.kind} chart`} />;
}
