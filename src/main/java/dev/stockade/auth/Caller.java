package dev.stockade.auth;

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
    String name, @Nullable Role role, Set<Permission> permissions, @Nullable String actor) {
  public static final Caller STRANGER = new Caller("stranger", null, Set.of(), null);

  /** The holder of a key that has a name of its own. Staff leave it in the feed. */
  public static Caller named(String name, Role role) {
    boolean staff = role == Role.ADMIN || role == Role.SUPPORT;
    return new Caller(name, role, role.permissions(), staff ? name : null);
  }

  /** The holder of a key that goes by its role's name, and leaves none in the feed. */
  public static Caller unnamed(Role role) {
    return new Caller(role.word(), role, role.permissions(), null);
  }

  public boolean may(Permission permission) {
    return permission == Permission.NONE
        || permission == Permission.TICKET
        || permissions.contains(permission);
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
