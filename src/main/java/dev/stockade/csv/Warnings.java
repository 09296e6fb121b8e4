package dev.stockade.csv;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the user should check, with each remark made once for all the rows that it concerns. */
final class Warnings {
  private final Map<String, List<String>> rowsByRemark = new LinkedHashMap<>();

  void add(Row row, String remark) {
    add(row.number(), remark);
  }

  /** Names the item too. */
  void add(Entry item, String remark) {
    add(item.row().number(), item.sku(), remark);
  }

  void add(long row, String sku, String remark) {
    add(row + " (" + Row.abridge(sku) + ")", remark);
  }

  void add(long row, String remark) {
    add(Long.toString(row), remark);
  }

  private void add(String where, String remark) {
    rowsByRemark.computeIfAbsent(remark, first -> new ArrayList<>()).add(where);
  }

  List<String> sentences() {
    return rowsByRemark.entrySet().stream()
        .map(
            remark ->
                (remark.getValue().size() == 1 ? "Row " : "Rows ")
                    + Row.some(remark.getValue())
                    + ": "
                    + remark.getKey())
        .toList();
  }
}
