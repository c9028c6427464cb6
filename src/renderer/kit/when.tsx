const dayAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Always with its date: the window may stay open overnight. */
export function When({ at }: { at: number }) {
  return <time dateTime={new Date(at).toISOString()}>{dayAndTime.format(at)}</time>;
}
