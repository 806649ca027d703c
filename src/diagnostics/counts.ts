// Counts as messages, reports and panels write them.

/** With commas between the thousands. `toLocaleString` would take longer to load than a small run takes. */
export function grouped(whole: number): string {
  return String(whole).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}
