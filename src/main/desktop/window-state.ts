import { readFileSync } from 'node:fs';
import { z } from 'zod';

const boundsSchema = z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() });
const stateSchema = z.object({ bounds: boundsSchema, maximized: z.boolean() });
type Bounds = z.infer<typeof boundsSchema>;
export type WindowState = z.infer<typeof stateSchema>;

const FIRST_SIZE = { width: 1280, height: 840 };

export function readWindowState(file: string): WindowState | undefined {
  try {
    return stateSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}

/** The remembered place, moved and shrunk to lie within `screen`, since monitors come and go. Else its middle. */
export function fitToScreen(remembered: Bounds | undefined, screen: Bounds): Bounds {
  const width = Math.min((remembered ?? FIRST_SIZE).width, screen.width);
  const height = Math.min((remembered ?? FIRST_SIZE).height, screen.height);
  const place = (wanted: number | undefined, start: number, spare: number) =>
    Math.max(start, Math.min(wanted ?? start + Math.round(spare / 2), start + spare));
  return {
    x: place(remembered?.x, screen.x, screen.width - width),
    y: place(remembered?.y, screen.y, screen.height - height),
    width,
    height,
  };
}
