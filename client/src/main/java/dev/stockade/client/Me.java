package dev.stockade.client;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import java.util.List;

/**
 * Whose key a client has.
 *
 * @param prefixes the key sees only the sales and locks whose ids begin with one of these; empty if
 *     it sees all
 */
public record Me(String name, Role role, List<String> prefixes) {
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
