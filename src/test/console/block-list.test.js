// How a list of buyers is read, which needs no page.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { parseList, WHOLE_LINES } from "../../main/resources/console/blocks/list.js";

const read = (text, options) => parseList(text).entries({ kind: "buyers", ...options }).entries;

describe("a list to block", () => {
  it("gives the same buyers however it was saved", () => {
    for (const text of [
      "ann\nbob",
      "\uFEFFBuyer\r\nann\r\n\r\n bob\u00A0\u200B\r\nann\r\n",
      "ann\rbob\r",
      "ann, bob,",
      '"ann"; "bob"',
      "ann,,\nbob,,\n,,",
      'id,note,buyer\n1,"a, ""b""\nc",ann\n2,,bob\n3,x,',
      "sep=;\nbuyer;score\nann;0,5\nbob;0,7",
      "score\tbuyer\n0,5\tann\n1;2\tbob",
      "buyer,note\nann,fast; scripted\nbob,",
    ]) {
      assert.deepEqual(read(text), ["ann", "bob"], JSON.stringify(text));
    }
  });

  it("keeps what is quoted, undoes an export's guard, and adds a prefix once", () => {
    assert.deepEqual(read(`" ann "\n"'+65 1"\n"Doe, J"\n5" nail\n'tis`), [
      " ann ",
      "+65 1",
      "Doe, J",
      '5" nail',
      "'tis",
    ]);
    assert.deepEqual(read("Doe, J\nRoe, R", { column: WHOLE_LINES }), ["Doe, J", "Roe, R"]);
    assert.deepEqual(read("1,ann\n2,bob", { column: "1" }), ["ann", "bob"]);
    assert.deepEqual(read("Email\na@b.c\nEmail:d@e.f", { prefix: "email:" }), ["email:a@b.c", "Email:d@e.f"]);
  });

  it("names the cause where it would have to guess", () => {
    assert.throws(() => read("1,ann\n2,bob"), /Choose which of them are the buyers/);
    assert.throws(() => read("ann\nZo\uFFFD"), /CSV UTF-8/);
    assert.throws(() => read("PK\x03\x04\0\0"), /not a text file/);
    assert.throws(() => read("ann\n\n1.23457E+15"), /Line 3 .* rounded/);
    assert.throws(() => read(`ann\n${"x".repeat(256)}`), /Line 2 has more than 255/);
  });
});
