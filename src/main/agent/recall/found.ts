import type { Parameter, Slot } from '../../../shared/tools.ts';
import type { Site } from '../../sql/parameter-sites.ts';

export interface Span {
  start: number;
  end: number;
}

/** A value that the question gives at this span, and where the query uses it. */
export interface Found extends Span {
  parameter: Parameter;
  uses: { site: Site; slot: Omit<Slot, 'parameter'> }[];
}
