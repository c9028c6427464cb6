import { mendColumns, type Leanings } from '../../sql/mend/columns.ts';
import { mendFunctions } from '../../sql/mend/functions.ts';
import { mendJoins } from '../../sql/mend/joins.ts';
import type { Mend } from '../../sql/mend/mend.ts';
import { mendTables } from '../../sql/mend/tables.ts';
import { mendTraps } from '../../sql/mend/traps.ts';
import type { Query } from '../../sql/scope.ts';
import type { Grounding } from '../ground/ground.ts';
import { LIKELY } from '../ground/lexicon.ts';
import { mendCount, useLineAmounts } from './double-counting.ts';
import { chooseKeys, dropIdleJoins, listOnce } from './joins.ts';
import { mendPeriod } from './period.ts';
import type { Probe } from './probe.ts';
import { addNames, dropUnaskedConditions, dropUnaskedLimit, mendGrouping, splitCurrencies } from './unasked.ts';
import { addIgnoredValues, mendValues } from './values.ts';

function leaningsOf(grounding: Grounding): Leanings {
  return {
    holderOf(text) {
      const tag = grounding.allTags.find(
        ({ value, text: typed }) => value && (typed === text || value.options.flat().some((hit) => hit.value === text)),
      );
      return tag ? grounding.optionsFor(tag)[0]!.thing[0] : grounding.index.same(text)[0];
    },
    mentions: (field) => grounding.namesTable(field.table, LIKELY),
  };
}

/** Mends a query in place. Names come first, since every later step needs to know what a column is. */
export async function mendQuery(query: Query, grounding: Grounding, probe: Probe): Promise<Mend[]> {
  const steps = [
    () => mendTables(query),
    () => mendJoins(query),
    () => mendColumns(query, leaningsOf(grounding)),
    () => mendPeriod(query, grounding),
    () => mendValues(query, grounding, probe),
    () => dropUnaskedConditions(query, grounding),
    () => addIgnoredValues(query, grounding),
    () => chooseKeys(query, grounding),
    () => dropIdleJoins(query, grounding),
    () => mendTraps(query),
    () => mendFunctions(query),
    () => dropUnaskedLimit(query, grounding),
    () => mendGrouping(query, grounding),
    () => useLineAmounts(query, grounding),
    () => mendCount(query, grounding, probe),
    () => splitCurrencies(query),
    () => listOnce(query, probe),
    () => addNames(query, grounding),
  ];
  const mends: Mend[] = [];
  for (const step of steps) mends.push(...(await step()));
  return mends;
}
