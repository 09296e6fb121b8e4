package dev.stockade.example;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.Map;

record Reply(int status, Map<String, String> headers, String body) {
  private static final ObjectMapper JSON = new ObjectMapper();

  static Reply status(int status) {
    return new Reply(status, Map.of(), "");
  }

  static Reply redirect(String location) {
    return status(303).with("Location", location);
  }

  static Reply of(int status, String type, String body) {
    return new Reply(
        status,
        Map.of("Content-Type", type + "; charset=utf-8", "Cache-Control", "no-store"),
        body);
  }

  static Reply json(int status, Map<String, String> fields) {
    return of(status, "application/json", JSON.valueToTree(fields).toString());
  }

  Reply with(String header, String value) {
    Map<String, String> all = new HashMap<>(headers);
    all.put(header, value);
    return new Reply(status, all, body);
  }
}
