// The time by Redis's clock, which decides when a sale opens and closes. The browser's clock may be wrong.
let noted = { millis: Date.now(), at: performance.now() };

/** Takes the `now` of a sale that has just been read. */
export function noteTime(now) {
  noted = { millis: Date.parse(now), at: performance.now() };
}

/** Behind by the time that the last reading took to arrive, so the service too counts it as past. */
export function serviceNow() {
  return new Date(noted.millis + performance.now() - noted.at).toISOString();
}
