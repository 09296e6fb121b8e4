package dev.stockade.auth;

import static dev.stockade.auth.Permission.AMEND;
import static dev.stockade.auth.Permission.BUY;
import static dev.stockade.auth.Permission.FORCE;
import static dev.stockade.auth.Permission.IDENTIFY;
import static dev.stockade.auth.Permission.LOCK;
import static dev.stockade.auth.Permission.READ_ALL;
import static dev.stockade.auth.Permission.READ_ONE;

import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** What a key is for. */
public enum Role {
  SHOP,
  READER,
  SUPPORT,
  ADMIN;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Set<Permission> permissions() {
    return switch (this) {
      case SHOP -> EnumSet.of(IDENTIFY, READ_ONE, BUY, AMEND, LOCK);
      case READER -> EnumSet.of(IDENTIFY, READ_ONE, READ_ALL);
      case SUPPORT -> EnumSet.of(IDENTIFY, READ_ONE, READ_ALL, AMEND, FORCE);
      case ADMIN -> EnumSet.allOf(Permission.class);
    };
  }
}
