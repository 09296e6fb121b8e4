// The console's arithmetic, which needs no page.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { turnPace } from "../../main/resources/console/sale/pace.js";
import { rateHistory } from "../../main/resources/console/sale/rates.js";

const at = (millis) => new Date(millis).toISOString();

describe("figures", () => {
  it("computes rates by the service's clock, and counts a confirmation as sold but not taken again", () => {
    const ratesWith = rateHistory();
    const read = (millis, held, sold) => ratesWith({ now: at(millis), createdAt: "once", totals: { held, sold } });
    read(0, 0, 0);
    read(2000, 100, 0);
    read(2100, 90, 10);
    read(3000, 60, 40);
    assert.deepEqual(
      read(4000, 0, 40).map(({ taken, sold }) => [taken, sold]),
      [
        [50, 0],
        [0, 40],
        [0, 0],
      ],
    );
    assert.equal(read(63_500, 0, 40).length, 2);
    assert.deepEqual(read(200_000, 0, 90), []);
  });

  it("counts the last minute's turns, and estimates them where events were skipped", () => {
    const paceWith = turnPace();
    const read = (millis, kinds, skipped = 0) =>
      paceWith(at(millis), { events: kinds.map((turn) => ({ turn, at: at(millis) })), skipped, restarted: false });
    assert.deepEqual(read(0, [true, false, true]), { perMinute: 2, exact: true });
    assert.deepEqual(read(30_000, [true, false], 18), { perMinute: 12, exact: false });
    assert.deepEqual(read(61_000, []), { perMinute: 10, exact: false });
    assert.deepEqual(read(91_000, [true]), { perMinute: 1, exact: true });
  });
});
