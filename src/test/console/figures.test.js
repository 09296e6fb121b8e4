// The console's arithmetic, which needs no page.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { rateHistory, recentTurns } from "../../main/resources/console/sale/rates.js";

const at = (millis) => new Date(millis).toISOString();

describe("figures", () => {
  it("computes rates by the service's clock, and counts a confirmation as sold but not taken again", () => {
    const ratesWith = rateHistory();
    const read = (millis, held, sold) => ratesWith({ now: at(millis), createdAt: "once", units: { held, sold } });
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

  it("counts the last minute's turns, and does not scale up a burst", () => {
    const ratesWith = rateHistory();
    const read = (millis, turns) =>
      recentTurns(ratesWith({ now: at(millis), createdAt: "once", units: { held: 0, sold: 0 }, queue: { turns } }));
    assert.deepEqual(read(0, 25), { turns: 0, seconds: 0 });
    assert.deepEqual(read(10_000, 125), { turns: 100, seconds: 10 });
    assert.deepEqual(read(60_000, 130), { turns: 105, seconds: 60 });
    assert.deepEqual(read(70_000, 130), { turns: 5, seconds: 60 });
    assert.deepEqual(read(100_000, 215), { turns: 60, seconds: 60 });
  });
});
