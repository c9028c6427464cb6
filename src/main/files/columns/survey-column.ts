import type { ColumnKind } from '../../../shared/files.ts';
import {
  namesCode,
  namesDate,
  namesIdentifier,
  namesLabel,
  namesMoney,
  namesMonth,
  namesMeasure,
  namesQuantity,
} from '../meaning/names.ts';
import { readDate, readMonth } from '../values/dates.ts';
import { isMissing, readBoolean } from '../values/markers.ts';
import { readNumber } from '../values/numbers.ts';
import { occurrences, oddCells, type Conversion, type Survey, type TextColumn } from './column.ts';
import { dateReader, surveyDates, type Zone } from './date-column.ts';
import { surveyNumbers } from './number-column.ts';

/** Below this share of the sample, a type is not worth reading the whole column for. */
const WORTH_TRYING = 0.3;

/** The share of cells that must fit a type. Among IDs and labels, an odd one out shows that all are text. */
export function fitNeeded(name: string, type: string): number {
  if (/DATE|TIMESTAMP/.test(type)) return namesDate(name) ? 0.5 : 0.8;
  if (namesIdentifier(name) || namesLabel(name)) return 1;
  return namesMeasure(name) ? 0.5 : 0.75;
}

function likelyKind({ name, sample }: TextColumn): ColumnKind {
  const share = (test: (text: string) => unknown) => sample.filter(test).length / sample.length;
  if (namesCode(name)) return 'text';
  if (share(readDate) >= WORTH_TRYING && !/\b(version|code|sku)$/i.test(name)) return 'date';
  const measures = (namesMoney(name) || namesQuantity(name)) && !/date|\b(at|on)$/i.test(name.replaceAll('_', ' '));
  if (namesDate(name) && !measures && share(dateReader(name)) >= 0.9) return 'date';
  if (namesMonth(name) && share(readMonth) >= 0.9) return 'date';
  if (share(readNumber) >= WORTH_TRYING) return 'number';
  return share((text) => text.trim().length > 3 && readBoolean(text) !== undefined) >= 0.5 ? 'boolean' : 'text';
}

async function surveyBooleans(column: TextColumn): Promise<Survey> {
  const cells = await oddCells(column, 'false');
  const known = cells.filter(({ text }) => readBoolean(text) !== undefined);
  const misfitting = new Set(cells.filter(({ text }) => readBoolean(text) === undefined && !isMissing(text)));
  const misfits = occurrences([...misfitting]);
  const conversion: Conversion = {
    type: 'BOOLEAN',
    plain: 'NULL',
    translations: cells.map((one) => ({
      text: one.text,
      value: readBoolean(one.text)?.toString(),
      misfit: misfitting.has(one),
    })),
    misfits,
    fit: occurrences(known) / (occurrences(known) + misfits),
  };
  return { evidence: {}, convert: () => conversion };
}

/** The sample only nominates a type; the whole column decides. Undefined for text. */
export async function surveyColumn(column: TextColumn, zone: Zone, forced?: ColumnKind): Promise<Survey | undefined> {
  const kind = forced ?? likelyKind(column);
  if (kind === 'number') return surveyNumbers(column, forced !== undefined);
  if (kind === 'date') return surveyDates(column, zone);
  return kind === 'boolean' ? surveyBooleans(column) : undefined;
}
