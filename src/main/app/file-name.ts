/** A name that every system accepts for a file, and that cannot lead out of its folder. */
export function plainFileName(name: string): string {
  return name.replace(/[/\\:*?"<>|\p{Cc}]|^\.*$/gu, '_');
}
