/** A time, as short as is still clear. */

export function when(at: number): string {
  const isToday = new Date(at).toDateString() === new Date().toDateString();
  return new Date(at).toLocaleString([], isToday ? { timeStyle: "medium" } : { dateStyle: "medium" });
}
