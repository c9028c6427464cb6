/** The name, or the name with the first number from 2 that makes it differ from all those taken, in any letter case. */
export function freeName(name: string, taken: string[], separator = ' '): string {
  const used = new Set(taken.map((one) => one.toLowerCase()));
  let free = name;
  for (let number = 2; used.has(free.toLowerCase()); number++) free = `${name}${separator}${number}`;
  return free;
}

export function uniqueNames(names: string[]): string[] {
  const unique: string[] = [];
  for (const name of names) unique.push(freeName(name, unique));
  return unique;
}
