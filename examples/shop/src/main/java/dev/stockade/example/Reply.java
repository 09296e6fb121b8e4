package dev.stockade.example;

import java.util.Map;

record Reply(int status, Map<String, String> headers, String body) {
  static Reply status(int status) {
    return new Reply(status, Map.of(), "");
  }

  static Reply redirect(String location) {
    return new Reply(303, Map.of("Location", location), "");
  }
}
