package dev.stockade.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;

/** Whose key a client has. */
public record Me(String name, Role role) {
  public enum Role {
    SHOP,
    READER,
    SUPPORT,
    ADMIN,
    /** A role that is newer than this client. */
    @JsonEnumDefaultValue
    UNKNOWN
  }
}
