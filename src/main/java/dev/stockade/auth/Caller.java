package dev.stockade.auth;

import dev.stockade.inventory.Prefixes;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Who sent a request.
 *
 * @param role null for somebody without a valid key
 * @param actor the name that the events of this caller's requests record, if they record one
 */
public record Caller(
    String name,
    @Nullable Role role,
    Set<Permission> permissions,
    Prefixes prefixes,
    @Nullable String actor) {
  public static final Caller STRANGER = new Caller("stranger", null, Set.of(), Prefixes.ALL, null);

  /** Whoever calls a service that has no keys. */
  public static final Caller ANYBODY =
      new Caller(Role.ADMIN.word(), Role.ADMIN, Role.ADMIN.permissions(), Prefixes.ALL, null);

  /** The holder of a key. Staff leave their name in the feed. */
  static Caller holding(String name, Role role, Prefixes prefixes) {
    boolean staff = role == Role.ADMIN || role == Role.SUPPORT;
    return new Caller(name, role, role.permissions(), prefixes, staff ? name : null);
  }

  public boolean may(Permission permission) {
    return permission == Permission.NONE
        || permission == Permission.PUBLIC
        || permissions.contains(permission);
  }

  /**
   * Insists that the key's prefixes cover a sale or a lock. The answer is the same whether or not
   * it exists.
   */
  public void requireAccessTo(String id) {
    if (!prefixes.covers(id)) {
      throw AccessDeniedException.forbidden(
          "This key sees only sales and locks whose ids begin with "
              + String.join(" or ", prefixes.values()));
    }
  }

  /**
   * Insists on a permission.
   *
   * @param what the subject of the refusal's sentence
   * @throws AccessDeniedException unless the caller has the permission
   */
  public void require(Permission permission, String what) {
    if (may(permission)) {
      return;
    }
    if (role == null) {
      throw AccessDeniedException.unauthorized("Send a valid key as Authorization: Bearer <key>.");
    }
    String roles =
        Arrays.stream(Role.values())
            .filter(other -> other.permissions().contains(permission))
            .map(Role::word)
            .collect(Collectors.joining(" or "));
    throw AccessDeniedException.forbidden(
        "%s needs %s %s key, and this key's role is %s."
            .formatted(what, roles.startsWith("a") ? "an" : "a", roles, role.word()));
  }
}
