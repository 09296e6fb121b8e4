package dev.stockade.sink;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Which of a URL's servers will do: the values of libpq's {@code target_session_attrs}. */
enum SessionTarget {
  ANY,
  READ_WRITE,
  READ_ONLY,
  PRIMARY,
  STANDBY,
  PREFER_STANDBY;

  static SessionTarget of(String word) {
    for (SessionTarget target : values()) {
      if (target.word().equals(word)) {
        return target;
      }
    }
    throw new IllegalArgumentException(
        "has a target_session_attrs that is not one of "
            + Arrays.stream(values()).map(SessionTarget::word).collect(joining(", ")));
  }

  /** Why a server will not do, if so. */
  @Nullable String objection(boolean readOnly, boolean standby) {
    return switch (this) {
      case ANY -> null;
      case READ_WRITE -> readOnly ? "the server is read-only" : null;
      case READ_ONLY -> readOnly ? null : "the server is not read-only";
      case PRIMARY -> standby ? "the server is a standby" : null;
      case STANDBY, PREFER_STANDBY -> standby ? null : "the server is not a standby";
    };
  }

  private String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
