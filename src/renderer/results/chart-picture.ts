import { Chart, type Plugin } from 'chart.js';
import { chartConfig } from './chart-config.ts';
import { liesDown, type ChartData } from './chart-data.ts';

const whitePaper: Plugin = {
  id: 'white-paper',
  beforeDraw({ ctx, width, height }) {
    ctx.fillStyle = '#ffffff';
    ctx.fillRect(0, 0, width, height);
  },
};

/** The chart as a PNG in base 64, with its title and remarks, the same in any theme and window. */
export function chartPicture(data: ChartData, title: string): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: 960, height: liesDown(data) ? 720 : 540 });
  const config = chartConfig(data, 'light', liesDown(data));
  const heading = {
    display: true,
    text: [title, ...data.remarks],
    color: '#1d1d1a',
    font: { size: 16 },
    padding: { bottom: 16 },
  };
  const chart = new Chart(canvas, {
    ...config,
    plugins: [whitePaper],
    options: {
      ...config.options,
      responsive: false,
      devicePixelRatio: 2,
      layout: { padding: 24 },
      plugins: { ...config.options?.plugins, title: heading },
    },
  });
  const picture = chart.toBase64Image();
  chart.destroy();
  return picture.slice(picture.indexOf(',') + 1);
}
