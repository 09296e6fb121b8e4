// Between instants and the wall clock of the browser's zone.
const DAY_MILLIS = 86_400_000;
const offsets = new Intl.DateTimeFormat(undefined, { timeStyle: "long", hourCycle: "h23" });

export const { timeZone } = offsets.resolvedOptions();
export const withOffset = (time) => offsets.format(new Date(time));

const offsetAt = (millis) => new Date(millis).getTimezoneOffset() * 60_000;

/** An instant as a datetime-local input takes it. */
export function wallClock(time) {
  const millis = Date.parse(time);
  return new Date(millis - offsetAt(millis)).toISOString().slice(0, 19);
}

/** The instants at which the clocks show this time: none if they skip it, and two if they go back over it. */
export function instantsAt(wall) {
  const asUtc = Date.parse(`${wall}Z`);
  const candidates = new Set([-DAY_MILLIS, DAY_MILLIS].map((away) => asUtc + offsetAt(asUtc + away)));
  return [...candidates]
    .filter((millis) => millis - offsetAt(millis) === asUtc)
    .map((millis) => new Date(millis).toISOString());
}
