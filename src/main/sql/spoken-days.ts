const DAY_MS = 86_400_000;
const days = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'long', year: 'numeric', timeZone: 'UTC' });

/** "3 August 2026", from text that starts with an ISO date. Other text is left as it is. */
export function spokenDay(text: string): string {
  const time = Date.parse(text.slice(0, 10));
  return isNaN(time) ? text : days.format(time);
}

/** A text that is just a month or a day, in words. */
export function spokenDate(text: string): string {
  if (/^(?:19|20)\d\d-(?:0[1-9]|1[0-2])$/.test(text)) return spokenDay(`${text}-01`).replace('1 ', '');
  return /^\d{4}-\d\d-\d\d(?:[ T]00:00:00)?$/.test(text) ? spokenDay(text) : text;
}

/** "1–31 December 2026", from a first day and the day after the last. */
export function spokenDays(from: string | undefined, until: string | undefined): string {
  if (!from || !until) return from ? `${spokenDay(from)} or later` : `before ${spokenDay(until!)}`;
  const [first, last] = [Date.parse(from), Date.parse(until) - DAY_MS];
  if (!(first <= last)) return `from ${from} and before ${until}`;
  return days
    .formatRange(first, last)
    .replace(/\s/g, ' ')
    .replace(/^(\d+) – (?=\d)/, '$1–');
}
